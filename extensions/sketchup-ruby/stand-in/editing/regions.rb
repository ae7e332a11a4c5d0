# frozen_string_literal: true

module StandIn
  # The areas into which edges divide their plane.
  class Regions
    Region = Struct.new(:loops, :point, :extent)

    # @return [Array<Region>] each with its loops of vertices, a point inside it, and the area of its outline
    def self.of(edges, plane)
      new(plane).trace(edges.map(&:vertices))
    end

    # @return [Array<Region>] those that the container's edges make in the plane, near the box
    def self.near(container, box, plane)
      of(container.near(box, Edge).select { |edge| edge.points.all? { |point| plane.holds?(point) } }, plane)
    end

    def initialize(plane)
      @plane = plane
      @flat = Hash.new { |known, vertex| known[vertex] = plane.flat(vertex.position) }.compare_by_identity
    end

    def trace(pairs)
      cycles = cycles(pairs)
      # An edge with the same area on both sides bounds nothing.
      bounding = pairs.reject { |a, b| @cycle_of[a][b].equal?(@cycle_of[b][a]) }
      nest(bounding.size == pairs.size ? cycles : cycles(bounding))
    end

    private

    def cycles(pairs)
      fans = fans(pairs)
      @cycle_of = fans.transform_values { {}.compare_by_identity }
      fans.flat_map { |from, fan| fan.filter_map { |to| walk(from, to, fans) unless @cycle_of[from][to] } }
    end

    def fans(pairs)
      fans = {}.compare_by_identity
      pairs.each do |a, b|
        (fans[a] ||= []) << b
        (fans[b] ||= []) << a
      end
      fans.each do |vertex, fan|
        u, v = @flat[vertex]
        fan.sort_by! { |other| Math.atan2(@flat[other][1] - v, @flat[other][0] - u) } if fan.size > 2
      end
    end

    def walk(from, to, fans)
      cycle = []
      until @cycle_of[from][to]
        @cycle_of[from][to] = cycle << from
        from, to = to, fans[to][fans[to].index(from) - 1]
      end
      cycle
    end

    def nest(cycles)
      measured = cycles.map { |cycle| Region.new([cycle], nil, Polygon.area(ring(cycle))) }
      regions, holes = measured.partition { |region| region.extent > 1e-12 }
      regions.sort_by!(&:extent)
      holes.each { |hole| around(hole, regions)&.loops&.push(hole.loops[0]) }
      regions.each { |region| region.point = @plane.lift(Polygon.interior(region.loops.map { |cycle| ring(cycle) })) }
    end

    def around(hole, regions)
      corner = hole.loops[0][0]
      regions.find do |region|
        outline = region.loops[0]
        region.extent > -hole.extent && !outline.include?(corner) && Polygon.inside?([ring(outline)], @flat[corner])
      end
    end

    def ring(cycle)
      cycle.map { |vertex| @flat[vertex] }
    end
  end
end
