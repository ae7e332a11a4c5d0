# frozen_string_literal: true

module StandIn
  # What the points or edges of a new face must be.
  module Outline
    module_function

    def check(points)
      points = points[0..-2] if points.size > 3 && V.same?(points.first, points.last)
      raise ArgumentError, 'Not enough points - at least 3 required' if points.size < 3

      welder = Welder.new
      repeated = points.each_with_index.any? { |point, index| welder.fetch(point) { index } != index }
      raise ArgumentError, 'Duplicate points in array' if repeated

      check_flat(points, Plane.through(points))
    end

    def check_flat(points, plane)
      return points if V.length(plane.normal) > 0.5 && points.all? { |point| plane.holds?(point) }

      raise ArgumentError, 'Points are not planar'
    end

    # @return [Array] the corners of a ring of edges, whose loose ends are joined on the way
    def chain(edges)
      weld(edges)
      left = edges.drop(1)
      ring = edges[0].vertices.dup
      while (edge = (ring.last.edges & left).first)
        ring << left.delete(edge).other(ring.last)
      end
      raise ArgumentError, 'Edges do not form a closed loop' unless left.empty? && ring.pop.equal?(ring.first)

      ring.map(&:position)
    end

    def weld(edges)
      welder = Welder.new
      edges.each do |edge|
        edge.vertices.each do |vertex|
          first = welder.fetch(vertex.position) { vertex }
          next if first.equal?(vertex)

          edge.reconnect(vertex, first)
        end
      end
    end
  end
end
