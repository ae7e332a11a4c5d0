# frozen_string_literal: true

module StandIn
  # The contents that groups or component instances share.
  class Definition < Record
    field :name, :description, :group, :path, :behavior
    attr_reader :container, :instances

    def initialize(document, name, group: false)
      super(document)
      @name = document.definitions.unique_name(name, '#')
      @group = group
      @behavior = {}
      @container = Container.new(self)
      @instances = Bag.new(document)
      document.definitions.add(self)
      document.doubt(self) if group
    end

    def kind
      'ComponentDefinition'
    end

    def alive?
      document.definitions.include?(self) && document.alive?
    end

    def uses
      instances.sum { |instance| instance.parent.is_a?(Definition) ? instance.parent.uses : 1 }
    end

    def holds?(other)
      equal?(other) || (other.is_a?(Definition) && other.instances.any? { |instance| holds?(instance.parent) })
    end

    def copy(target = document)
      Definition.new(target, name.sub(/#\d+\z/, ''), group: group).tap do |made|
        made.description = description
        made.behavior = behavior
        made.take_attributes(self)
        Copier.new(made.container).copy(container.to_a)
      end
    end

    def erase
      instances.to_a.each(&:erase)
      container.grep(Instance).each(&:erase)
      document.definitions.delete(self)
    end

    private

    def changed(key)
      document.definitions.changed(self) if key == :@name
    end
  end

  # A group or a component instance.
  class Instance < Element
    field :definition, :matrix, :name, :locked, :glued_to

    def initialize(container, definition, matrix)
      @definition = definition
      @matrix = matrix
      @name = ''
      super(container)
      definition.instances.add(self)
    end

    def self.group(container, matrix = M::IDENTITY)
      new(container, Definition.new(container.document, 'Group', group: true), matrix)
    end

    def kind
      definition.group ? 'Group' : 'ComponentInstance'
    end

    def contents
      definition.container
    end

    # The box of the definition's box, which is loose where the instance is turned.
    def box
      Box.moved(contents.box, matrix)
    end

    def transform(by)
      self.matrix = M.times(by, matrix)
    end

    def redefine(other)
      release
      self.definition = other
      other.instances.add(self)
    end

    def make_unique
      redefine(definition.copy) if definition.instances.size > 1
    end

    def glue(face)
      self.glued_to = face
      face.glued = [*face.glued, self] if face.is_a?(Face)
    end

    # A glued instance that was moved off its face goes back to it.
    def settle
      return unless alive? && glued_to.is_a?(Face) && glued_to.alive? && !glued_to.plane.holds?(matrix[12, 3])

      self.matrix = M.of(*M.columns(matrix), glued_to.plane.project(matrix[12, 3]))
    end

    def erase
      release
      super
    end

    def take_style(other)
      self.name = other.name
      self.locked = other.locked
      super
    end

    private

    def release
      definition.instances.delete(self)
      document.doubt(definition)
    end

    def changed(key)
      document.moved_glued << self if glued_to && key == :@matrix
      container.forget_box if %i[@matrix @definition].include?(key)
    end
  end
end
