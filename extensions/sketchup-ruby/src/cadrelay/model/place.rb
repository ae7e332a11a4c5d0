# frozen_string_literal: true

require_relative '../refusal'
require_relative 'kinds'
require_relative 'reader'
require_relative 'units'

module Cadrelay
  # An entity at one place in the tree. One inside a shared definition has many places.
  class Place
    # @return [Document]
    attr_reader :document
    # @return [Array<Sketchup::Entity>] the instances from the top level down, and then the entity
    attr_reader :path

    # @param document [Document]
    # @param path [Array<Sketchup::Entity>]
    def initialize(document, path)
      @document = document
      @path = path
    end

    # @return [Sketchup::Entity]
    def entity
      @path.last
    end

    # @return [String]
    def id
      "#{@document.id}:#{@path.map(&:persistent_id).join('.')}"
    end

    # @return [String] for messages
    def label
      name = Kinds.name_of(entity)
      "\"#{name.empty? ? id : name}\""
    end

    # @return [Boolean]
    def instance?
      Kinds.instance?(entity)
    end

    # @return [Boolean] whether it is there still
    def valid?
      @path.all?(&:valid?)
    end

    # @return [Place, nil]
    def parent
      Place.new(@document, @path[0..-2]) if @path.length > 1
    end

    # @param entity [Sketchup::Entity] one inside this instance
    # @return [Place]
    def child(entity)
      Place.new(@document, [*@path, entity])
    end

    # @param entity [Sketchup::Entity] one in the same holder
    # @return [Place]
    def beside(entity)
      Place.new(@document, [*@path[0..-2], entity])
    end

    # @return [Array<Place>]
    def members
      instance? ? contents.entities.select { |member| Kinds.listed?(member) }.map { |member| child(member) } : []
    end

    # @return [Boolean] whether it holds groups or components
    def group?
      instance? && contents.nested?
    end

    # @return [Sketchup::Entities] the collection that holds it
    def holder
      entity.parent.entities
    end

    # @return [Reader] an instance's contents, or the entity itself
    def contents
      instance? ? @document.index.contents(entity.definition) : Reader.new([entity])
    end

    # @return [Geometry::Matrix] from the coordinates that the entity reports to the world's
    def frame
      parent ? parent.inner_frame : Geometry::Matrix::IDENTITY
    end

    # Inside the open group and those around it, SketchUp reports world coordinates, in every instance of them.
    # @return [Geometry::Matrix] from the coordinates that its contents report to the world's
    def inner_frame
      return frame unless instance?
      return Geometry::Matrix::IDENTITY if open?

      placed = Units.matrix(entity.transformation).followed_by(frame)
      open_definition? ? opening.inverse.followed_by(placed) : placed
    end

    # @return [Boolean] whether the user is editing inside it
    def open?
      open_path.first(@path.length) == @path
    end

    # @return [Boolean] whether the user is editing inside it, or inside another instance of it
    def open_definition?
      instance? && open_path.any? { |instance| instance.definition == entity.definition }
    end

    # @return [Geometry::Matrix] from its definition's own coordinates to those that the contents report
    def opening
      return Geometry::Matrix::IDENTITY unless open_definition?
      return Units.matrix(@document.model.edit_transform) if open_path.last.definition == entity.definition

      raise Refusal.new(:busy, "A group inside another instance of #{label} is open for editing.")
    end

    # @return [Geometry::Facets] in world coordinates
    def facets
      contents.facets.mapped(inner_frame)
    end

    private

    # @return [Array<Sketchup::Entity>]
    def open_path
      @document.model.active_path || []
    end
  end
end
