# frozen_string_literal: true

require_relative 'kinds'
require_relative 'reader'

module Cadrelay
  # What one walk of the model has learned. cadrelay's own edits keep it true; any other change drops it.
  class Index
    MAX_CANDIDATES = 20_000
    # Entities looked at in one slice.
    SLICE = 200

    # @return [Array<Sketchup::Entity>] the top level in order. It may hold some that have since been erased.
    attr_reader :top
    # @return [Integer] how many are at the top level
    attr_reader :total
    # @return [Integer] grows with each change that the index hears of
    attr_reader :touches

    # @param model [Sketchup::Model]
    def initialize(model)
      @top = []
      @total = 0
      @touches = 0
      @named = {}
      @annotations = {}
      @glued = {}
      @walked = {}
      @contents = {}
      @unseen = [[model.entities.to_a, true]]
    end

    # @return [Boolean] whether any of the walk is left
    def advance
      entities, top = @unseen.last
      return false unless entities

      @unseen.pop if entities.length <= SLICE
      entities.shift(SLICE).each { |entity| note(entity, top) if entity.valid? }
      true
    end

    # @return [Index]
    def complete
      nil while advance
      self
    end

    # @param name [String]
    # @return [Array<Sketchup::Entity>]
    def named(name)
      complete
      @named.fetch(name, {}).keys.select { |entity| entity.valid? && Kinds.name_of(entity) == name }
    end

    # @return [Array<String>]
    def names
      @named.keys.last(MAX_CANDIDATES).select { |name| named(name).any? }
    end

    # @return [Array<Sketchup::Dimension, Sketchup::Text>]
    def annotations
      complete
      @annotations.keys.select(&:valid?)
    end

    # @param holder [Sketchup::Drawingelement]
    # @return [Array<Sketchup::Group, Sketchup::ComponentInstance>] those that are glued to it
    def glued_to(holder)
      complete
      @glued.fetch(holder, {}).keys.select { |entity| entity.valid? && entity.glued_to == holder }
    end

    # @param definition [Sketchup::ComponentDefinition]
    # @return [Reader]
    def contents(definition)
      @contents[definition] ||= Reader.new(definition.entities.to_a)
    end

    # @param entity [Sketchup::Entity] one that was made, renamed or made unique
    # @param top [Boolean] whether it is new at the top level
    # @return [void]
    def added(entity, top: false)
      complete
      changed(entity.parent)
      note(entity, top)
    end

    # @param entity [Sketchup::Entity] one that is about to be erased, or to leave its holder
    # @return [void]
    def removing(entity)
      complete
      changed(entity.parent)
      @total -= 1 if entity.parent.is_a?(Sketchup::Model)
    end

    # @param holder [Sketchup::ComponentDefinition, Sketchup::Model] one whose contents change
    # @return [void]
    def changed(holder)
      @touches += 1
      @contents.delete(holder)
    end

    private

    # @param entity [Sketchup::Entity]
    # @param top [Boolean]
    # @return [void]
    def note(entity, top)
      return unless Kinds.listed?(entity)

      @top << entity if top
      @total += 1 if top
      @annotations[entity] = true if Kinds.attachable?(entity)
      Kinds.glue_of(entity)&.then { |holder| (@glued[holder] ||= {})[entity] = true }
      name = Kinds.name_of(entity)
      (@named[name] ||= {})[entity] = true unless name.empty?
      return unless Kinds.instance?(entity) && !@walked[entity.definition]

      @walked[entity.definition] = true
      @unseen << [entity.definition.entities.to_a, false]
    end
  end
end
