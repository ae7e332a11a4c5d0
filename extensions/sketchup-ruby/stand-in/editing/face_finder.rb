# frozen_string_literal: true

module StandIn
  # Fills the flat rings of edges that an edge is part of.
  module FaceFinder
    module_function

    # @return [Array<Face>] the new faces
    def fill(edge)
      container = edge.container
      planes(edge).flat_map do |plane|
        Regions.near(container, container.box, plane).filter_map do |region|
          next unless region.loops.any? { |ring| V.sides(ring).any? { |a, b| a.edge_to(b).equal?(edge) } }

          Face.new(container, region.loops) if edge.faces.none? { |face| face.covers?(region.point) }
        end
      end
    end

    def planes(edge)
      along = V.sub(*edge.points)
      others = edge.vertices.flat_map(&:edges).map { |other| V.sub(*other.points) }
      across = others.reject { |other| V.parallel?(along, other) }
      across.map { |other| Plane.new(V.unit(V.cross(along, other)), edge.points[0]) }
    end
  end
end
