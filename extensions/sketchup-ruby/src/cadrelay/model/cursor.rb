# frozen_string_literal: true

require_relative 'place'

module Cadrelay
  # A walk of the tree that can be taken up again from its mark, such as "12.3": the fourth member of the 13th entity.
  class Cursor
    Level = Struct.new(:holder, :entities, :position)

    # @param holder [Place] with an empty path for the top level
    # @param entities [Array<Sketchup::Entity>] what it holds, and perhaps some that it no longer does
    # @param mark [String, nil]
    # @param deep [Boolean] whether to go into groups
    def initialize(holder, entities, mark, deep)
      @deep = deep
      first, *inner = (mark || '0').split('.').map { |number| number.to_i.abs }
      @levels = [Level.new(holder, entities, first)]
      inner.each { |position| enter(take, position) }
    end

    # @return [Array(Place, String), nil] the next place and its mark
    def advance
      while (level = @levels.last)
        next @levels.pop if level.position >= level.entities.length

        mark = [*@levels[0..-2].map { |outer| outer.position - 1 }, level.position].join('.')
        place = take
        enter(place, 0) if @deep
        return [place, mark] if place
      end
    end

    private

    # @return [Place, nil]
    def take
      level = @levels.last
      entity = level.entities[level.position]
      level.position += 1
      gone = !entity&.valid? || (level.holder.path.empty? && !entity.parent.is_a?(Sketchup::Model))
      level.holder.child(entity) unless gone
    end

    # @param place [Place, nil]
    # @param position [Integer]
    # @return [void]
    def enter(place, position)
      @levels << Level.new(place, place.members.map(&:entity), position) if place&.group?
    end
  end
end
