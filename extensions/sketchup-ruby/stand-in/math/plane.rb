# frozen_string_literal: true

module StandIn
  # A plane with axes of its own.
  class Plane
    attr_reader :normal, :origin

    # @param normal [Array<Float>] of unit length
    def initialize(normal, origin)
      @normal = normal
      @origin = origin
      @level = V.dot(normal, origin)
    end

    def self.through(points)
      new(V.unit(V.area(points)), points[0])
    end

    def axes
      @axes ||= V.axes(normal)
    end

    def height(point)
      V.dot(normal, point) - @level
    end

    def holds?(point)
      height(point).abs < TOLERANCE
    end

    def project(point)
      V.sub(point, V.scale(normal, height(point)))
    end

    def flat(point)
      [V.dot(axes[0], point), V.dot(axes[1], point)]
    end

    def lift(flat)
      V.add(V.add(V.scale(axes[0], flat[0]), V.scale(axes[1], flat[1])), V.scale(normal, @level))
    end

    def moved(matrix)
      Plane.new(M.normal(matrix, normal), M.point(matrix, origin))
    end

    def to_a
      [*normal, -@level]
    end
  end
end
