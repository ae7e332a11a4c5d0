# frozen_string_literal: true

module StandIn
  # Flat polygons with holes, as rings of [u, v].
  module Polygon
    module_function

    # @return [Float] twice the signed area of a triangle
    def turn(a, b, c)
      ((b[0] - a[0]) * (c[1] - a[1])) - ((b[1] - a[1]) * (c[0] - a[0]))
    end

    def area(ring)
      (2...ring.size).sum { |i| turn(ring[0], ring[i - 1], ring[i]) } / 2.0
    end

    def crossings(rings, level)
      found = []
      rings.each do |ring|
        a = ring.last
        ring.each do |b|
          found << (a[0] + ((level - a[1]) / (b[1] - a[1]) * (b[0] - a[0]))) if (a[1] > level) != (b[1] > level)
          a = b
        end
      end
      found
    end

    def inside?(rings, point)
      crossings(rings, point[1]).count { |u| u > point[0] }.odd?
    end

    # @return [Array<Float>] a point well inside
    def interior(rings)
      level = rings.flatten(1).map(&:last).sort.each_cons(2).max_by { |a, b| b - a }.sum / 2
      [crossings(rings, level).sort.each_slice(2).max_by { |a, b| b - a }.sum / 2, level]
    end
  end
end
