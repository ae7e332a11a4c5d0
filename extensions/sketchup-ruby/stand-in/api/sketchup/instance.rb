# frozen_string_literal: true

module StandIn
  # What groups and component instances both have, although neither is the other's base class.
  module Instanced
    def definition
      facade(@record.definition)
    end

    def guid
      @record.guid
    end

    def transformation
      as_transformation(M.times(frame, @record.matrix))
    end

    def transformation=(transformation)
      @record.matrix = M.times(M.inverse(frame), matrix_of(transformation))
    end

    def transform!(transformation)
      tap { @record.transform(stored_motion(transformation)) }
    end

    # This sets the matrix, and undo knows nothing of it.
    def move!(transformation)
      tap { @record.swap(:@matrix, M.times(M.inverse(frame), matrix_of(transformation))) }
    end

    def make_unique
      tap { @record.make_unique }
    end

    def explode
      made = Grouping.explode(@record)
      facades(made + made.grep(Edge).flat_map(&:vertices).uniq)
    end

    def manifold?
      @record.contents.solid?
    end

    # Also -1 while the operation that edited the faces is open.
    def volume
      journal = @record.document.journal
      return -1.0 if !manifold? || (journal.open? && @record.contents.edited_in == journal.serial)

      @record.contents.volume * M.determinant(M.times(frame, @record.matrix)).abs
    end

    def union(other)
      facade(SolidTools.run(:union, @record, record_of(other, Sketchup::Group, Sketchup::ComponentInstance)))
    end

    def intersect(other)
      facade(SolidTools.run(:intersect, @record, record_of(other, Sketchup::Group, Sketchup::ComponentInstance)))
    end

    # The receiver is the cutter.
    def subtract(other)
      facade(SolidTools.run(:difference, record_of(other, Sketchup::Group, Sketchup::ComponentInstance), @record))
    end
  end

  # Gluing, which groups have from 2021.1.
  module Glued
    def glued_to
      facade(@record.glued_to) if @record.glued_to&.alive?
    end

    def glued_to=(element)
      types = VERSION < 2021.1 ? [Sketchup::Face] : [Sketchup::Face, Sketchup::Group, Sketchup::ComponentInstance]
      target = element && record_of(element, *types)
      raise ArgumentError, 'the behavior does not allow gluing' if target && !@record.definition.behavior[:is2d]
      raise ArgumentError, 'the alignment is wrong' if target.is_a?(Face) && !V.parallel?(target.normal,
                                                                                          @record.matrix[8, 3])

      @record.glue(target)
    end
  end
end

module Sketchup
  # A placed component.
  class ComponentInstance < Drawingelement
    share StandIn::Instanced
    share StandIn::Glued
    flag :locked
    text :name

    def definition=(definition)
      @record.redefine(record_of(definition, ComponentDefinition))
    end
  end

  # An instance of a definition of its own, which its copies share until one is edited.
  class Group < Drawingelement
    share StandIn::Instanced
    share StandIn::Glued if StandIn::VERSION >= 2021.1
    flag :locked

    def entities
      if @record.definition.instances.size > 1
        Facade.make(Entities, @record.contents,
                    @record)
      else
        facade(@record.contents)
      end
    end

    def name
      @record.name.dup
    end

    def name=(name)
      @record.make_unique
      @record.name = text_of(name)
    end

    def local_bounds
      definition.bounds
    end

    # The copy has none of the group's own name, material, tag or attributes.
    def copy
      facade(StandIn::Instance.new(@record.container, @record.definition, @record.matrix))
    end

    def to_component
      @record.make_unique
      @record.definition.group = false
      made = StandIn::Instance.new(@record.container, @record.definition, @record.matrix).take_style(@record)
      @record.erase
      facade(made)
    end
  end

  # A way down through instances to an entity.
  class InstancePath
    include Enumerable
    include StandIn::Convert

    def initialize(path)
      @path = path.to_a.dup
      records = @path.map { |entity| record_of(entity, Entity) }
      raise ArgumentError, 'only the leaf may be other than an instance' unless records[0..-2].all?(StandIn::Instance)
    end

    def each(&block)
      StandIn::Guard.outside { @path.each(&block) }
      nil
    end

    def to_a
      raise TypeError, 'the instance path refers to deleted entities' unless @path.all?(&:valid?)

      @path.dup
    end

    def [](index)
      @path.fetch(index)
    end

    def size
      @path.size
    end
    alias length size

    def empty?
      @path.empty?
    end

    def ==(other)
      other.is_a?(InstancePath) && to_a == other.to_a
    end

    def root
      instances.first
    end

    def leaf
      @path[instances.size]
    end

    def valid?
      !empty? && @path.all?(&:valid?) && @path.each_cons(2).all? { |outer, inner| inner.parent == outer.definition }
    end

    def persistent_id_path
      @path.map(&:persistent_id).join('.')
    end

    def transformation(index = size)
      instances[0..index].map(&:transformation).reduce(IDENTITY, :*)
    end

    private

    def instances
      @path.select { |entity| entity.is_a?(Group) || entity.is_a?(ComponentInstance) }
    end
  end
end
