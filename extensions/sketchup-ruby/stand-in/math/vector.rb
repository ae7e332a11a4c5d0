# frozen_string_literal: true

module StandIn
  # Points closer than this many inches are one point.
  TOLERANCE = 0.001

  # Arithmetic on [x, y, z] arrays.
  module V
    ZERO = [0.0, 0.0, 0.0].freeze
    X = [1.0, 0.0, 0.0].freeze
    Y = [0.0, 1.0, 0.0].freeze
    Z = [0.0, 0.0, 1.0].freeze

    module_function

    def add(a, b)
      [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
    end

    def sub(a, b)
      [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
    end

    def scale(a, k)
      [a[0] * k, a[1] * k, a[2] * k]
    end

    def dot(a, b)
      (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2])
    end

    def cross(a, b)
      [(a[1] * b[2]) - (a[2] * b[1]), (a[2] * b[0]) - (a[0] * b[2]), (a[0] * b[1]) - (a[1] * b[0])]
    end

    def length(a)
      Math.sqrt(dot(a, a))
    end

    def unit(a)
      size = length(a)
      size.zero? ? a : [a[0] / size, a[1] / size, a[2] / size]
    end

    def distance(a, b)
      length(sub(a, b))
    end

    def same?(a, b)
      (a[0] - b[0]).abs < TOLERANCE && distance(a, b) < TOLERANCE
    end

    def parallel?(a, b)
      length(cross(unit(a), unit(b))) < 1e-6
    end

    def mix(a, b, share)
      add(a, scale(sub(b, a), share))
    end

    # @return [Float] how far from a to b the point lies, as a share of that distance
    def share(point, a, b)
      along = sub(b, a)
      dot(sub(point, a), along) / dot(along, along)
    end

    def on_segment?(point, a, b)
      at = share(point, a, b)
      at.between?(0, 1) && same?(point, mix(a, b, at))
    end

    # @return [Array<Array<Float>>] two unit vectors that make a right-handed frame with the unit normal
    def axes(normal)
      x = unit(normal[0].abs + normal[1].abs < 1e-9 ? cross(Y, normal) : cross(Z, normal))
      [x, cross(normal, x)]
    end

    # @return [Array<Float>] the normal of a ring of points, as long as its area
    def area(points)
      total = ZERO
      (2...points.size).each { |i| total = add(total, cross(sub(points[i - 1], points[0]), sub(points[i], points[0]))) }
      scale(total, 0.5)
    end

    # @return [Array<Array>] each member of a ring with the next one
    def sides(ring)
      ring.zip(ring.rotate)
    end
  end
end
