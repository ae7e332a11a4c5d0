# frozen_string_literal: true

module StandIn
  # The elements of a model or of a definition.
  class Container < Bag
    FEW = 48

    field :active_section
    attr_reader :owner
    attr_accessor :facade, :edited_in

    def initialize(owner)
      super(owner.document)
      @owner = owner
    end

    def kind
      'Entities'
    end

    def alive?
      owner.alive?
    end

    def swap(key, value)
      return super unless key.is_a?(Symbol)

      instance_variable_get(key).tap { instance_variable_set(key, value) }
    end

    def faces
      grep(Face)
    end

    def edges
      grep(Edge)
    end

    # @return [Array<Element>] the edges or the faces whose boxes meet this one
    def near(box, type)
      candidates = size <= FEW ? self : (@index ||= Index.new(self)).near(box)
      candidates.select { |element| element.is_a?(type) && Box.meet?(element.box, box) }
    end

    def box
      (@box ||= [Box.around(map(&:box))]).first
    end

    # @return [Array<Float>] from stored coordinates to those of the API, which in an open context are the world's
    def frame
      document.frame_of(self)
    end

    def changed(element)
      @index&.changed(element)
      @edited_in = document.journal.serial
      document.doubt(owner) if empty?
      forget_box
    end

    def forget_box
      return unless @box

      @box = nil
      owner.instances.each { |instance| instance.container.forget_box } if owner.is_a?(Definition)
    end

    # Every edge has two faces, and nothing is nested.
    def solid?
      any?(Face) && all? { |element| element.is_a?(Edge) ? element.faces.size == 2 : !element.is_a?(Instance) }
    end

    def volume
      Shell.volume(faces)
    end
  end
end
