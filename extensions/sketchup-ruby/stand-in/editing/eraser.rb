# frozen_string_literal: true

module StandIn
  # Erases elements, and heals what they divided.
  module Eraser
    module_function

    def erase(elements)
      edges, others = elements.partition { |element| element.is_a?(Edge) }
      others.each { |element| element.erase if element.alive? }
      ends = edges.flat_map(&:vertices).uniq
      edges.each { |edge| dissolve(edge) if edge.alive? }
      ends.each { |vertex| straighten(vertex) }
    end

    def seam?(edge)
      edge.faces.size == 2 && edge.faces[1].in?(edge.faces[0].plane)
    end

    # Two faces in one plane become one and a hole closes. Any other face goes with its edge.
    def dissolve(edge)
      kept, *others = edge.faces.sort_by { |face| -face.area }
      if kept && (seam?(edge) || (others.empty? && kept.loops.size > 1))
        point = kept.interior
        regions = Regions.of(edge.faces.flat_map(&:edges).uniq - [edge], kept.plane)
        healed = regions.find { |region| encloses?(region, kept.plane, point) }
        others.each(&:erase)
        kept.outline(healed.loops) if healed
      end
      edge.erase
    end

    def encloses?(region, plane, point)
      Polygon.inside?(region.loops.map { |ring| ring.map { |vertex| plane.flat(vertex.position) } }, plane.flat(point))
    end

    # Joins two edges in one line that nothing else meets.
    def straighten(vertex)
      return unless needless?(vertex)

      kept, gone = vertex.edges
      far = gone.other(vertex)
      kept.faces.each { |face| face.loops = face.loops.map { |ring| ring - [vertex] } }
      gone.faces = []
      gone.erase
      kept.reconnect(vertex, far)
    end

    def needless?(vertex)
      return false unless vertex.edges.size == 2 && vertex.edges.none?(&:curve)

      a, b = vertex.edges.map { |edge| edge.other(vertex) }
      !a.edge_to(b) && V.parallel?(V.sub(a.position, vertex.position), V.sub(b.position, vertex.position)) &&
        V.on_segment?(vertex.position, a.position, b.position)
    end
  end
end
