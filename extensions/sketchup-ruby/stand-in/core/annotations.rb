# frozen_string_literal: true

module StandIn
  # An element that is no more than places in its container and some settings.
  class Marker < Element
    field :anchors, :vector, :settings
    attr_reader :kind

    # @param anchors [Array<Hash>] each has a :point, and may follow a :leaf through a :path of instances
    def initialize(container, kind, anchors, vector = nil)
      @kind = kind
      @anchors = anchors
      @vector = vector
      @settings = {}
      super(container)
    end

    # @return [Hash] an anchor that follows the leaf
    def self.anchor(path, leaf, point)
      anchor = { path: path, leaf: leaf, point: point }
      anchor[:share] = V.share(M.point(M.inverse(placement(path)), point), *leaf.points) if leaf.is_a?(Edge)
      anchor.merge(point: place(anchor))
    end

    def self.placement(path)
      path.reduce(M::IDENTITY) { |matrix, instance| M.times(matrix, instance.matrix) }
    end

    # An anchor comes loose when its leaf is erased, or is no longer in the instance's definition.
    def self.attached?(anchor)
      chain = [*anchor[:path], anchor[:leaf]]
      anchor[:leaf] && chain.all?(&:alive?) && chain.each_cons(2).all? { |a, b| a.contents.equal?(b.container) }
    end

    def self.place(anchor)
      return anchor[:point] unless attached?(anchor)

      leaf = anchor[:leaf]
      M.point(placement(anchor[:path]), leaf.is_a?(Edge) ? V.mix(*leaf.points, anchor[:share]) : leaf.position)
    end

    def points
      anchors.map { |anchor| Marker.place(anchor) }
    end

    def position
      points[0]
    end

    def box
      Box.of(points) unless kind == 'SectionPlane'
    end

    def transform(by)
      self.anchors = anchors.map { |anchor| anchor.merge(point: M.point(by, anchor[:point])) }
      self.vector &&= kind == 'SectionPlane' ? M.normal(by, vector) : M.vector(by, vector)
    end

    def set(key, value)
      self.settings = settings.merge(key => value)
    end

    private

    def changed(key)
      container.forget_box if key == :@anchors
    end
  end
end
