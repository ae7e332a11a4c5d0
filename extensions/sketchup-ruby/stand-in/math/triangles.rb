# frozen_string_literal: true

module StandIn
  # Cuts a polygon with holes into triangles that use all of its corners.
  class Triangles
    FLAT = 1e-12

    # @param rings [Array] the outline anticlockwise, then the holes clockwise
    # @return [Array<Array<Integer>>] indices into the rings laid end to end
    def self.of(rings)
      new(rings).to_a
    end

    def initialize(rings)
      @points = rings.flatten(1)
      count = -1
      @ring, *holes = rings.map { |ring| ring.map { count += 1 } }
      holes = holes.map { |hole| hole.rotate(hole.index(hole.max_by { |i| @points[i] })) }
      holes.sort_by { |hole| @points[hole[0]] }.reverse_each { |hole| join(hole) }
    end

    def to_a
      triangles = []
      misses = 0
      while @ring.size > 3
        if misses > @ring.size || ear?(*@ring.first(3).map { |i| @points[i] })
          triangles << @ring.first(3)
          @ring.delete_at(1)
          misses = 0
        end
        misses += 1
        @ring.push(@ring.shift)
      end
      triangles << @ring
    end

    private

    # Holes join from right to left by their rightmost corner, so no later hole can be in the way.
    def join(hole)
      from = @points[hole[0]]
      places = @ring.each_index.select { |at| corner(at)[0] >= from[0] }
      nearest = places.sort_by { |at| Math.hypot(corner(at)[0] - from[0], corner(at)[1] - from[1]) }
      place = nearest.find { |at| faces?(at, from) && clear?(from, corner(at)) } || nearest.first || 0
      @ring.insert(place + 1, *hole, hole[0], @ring[place])
    end

    def corner(place)
      @points[@ring[place % @ring.size]]
    end

    def faces?(place, point)
      a, b, c = [-1, 0, 1].map { |step| corner(place + step) }
      left = [Polygon.turn(a, b, point) > FLAT, Polygon.turn(b, c, point) > FLAT]
      Polygon.turn(a, b, c).positive? ? left.all? : left.any?
    end

    def clear?(from, to)
      @ring.each_index.none? do |place|
        a = corner(place)
        b = corner(place + 1)
        a != to && b != to && Polygon.turn(from, to, a) * Polygon.turn(from, to, b) <= 0 &&
          (Polygon.turn(a, b, from) * Polygon.turn(a, b, to)).negative?
      end
    end

    def ear?(a, b, c)
      Polygon.turn(a, b, c) > FLAT && @ring.none? do |i|
        point = @points[i]
        Polygon.turn(c, a, point) > -FLAT && Polygon.turn(a, b, point) > -FLAT && Polygon.turn(b, c, point) > -FLAT &&
          point != a && point != b && point != c
      end
    end
  end
end
