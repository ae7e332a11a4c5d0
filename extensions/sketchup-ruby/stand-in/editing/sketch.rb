# frozen_string_literal: true

module StandIn
  # Draws into a container as SketchUp's tools do: what touches merges, and what crosses splits.
  class Sketch
    def initialize(container)
      @container = container
    end

    def find(point)
      @container.near([point, point], Edge).flat_map(&:vertices).find { |vertex| V.same?(vertex.position, point) }
    end

    # @return [Array<Edge>] the edges, old and new, from one point to the other; none if the points merge
    def line(from, to)
      return [] if V.same?(from, to)

      first = vertex(from)
      last = vertex(to)
      return [] if first.equal?(last)

      ends = [first.position, last.position]
      stops = @container.near(Box.of(ends), Edge).flat_map { |edge| meetings(edge, *ends) }.uniq - [first, last]
      [first, *stops.sort_by { |stop| V.share(stop.position, *ends) }, last].each_cons(2).map { |a, b| a.join(b) }
    end

    # Draws the segments, and splits the faces that they lie on.
    def lines(segments)
      edges = segments.flat_map { |from, to| line(from, to) }.uniq
      edges.flat_map { |edge| crossed_faces(edge) }.uniq.each { |face| divide(face) }
      edges
    end

    # Draws a polygon's outline.
    # @return [Array<Array(Array, Face)>] the loops of each area inside it, with the face that is there already, if any
    def cover(rings)
      plane = Plane.through(rings[0])
      box = Box.of(rings[0])
      lines(rings.flat_map { |ring| V.sides(ring) })
      flat = rings.map { |ring| ring.map { |point| plane.flat(point) } }
      faces = @container.near(box, Face).select { |face| V.dot(face.normal, plane.normal).abs > 0.999 }
      inside = Regions.near(@container, box, plane).select { |region| Polygon.inside?(flat, plane.flat(region.point)) }
      inside.map { |region| [region.loops, faces.find { |face| face.covers?(region.point) }] }
    end

    # @return [Array<Face>] the faces that fill the polygon; where one was there already it stays as it is
    def fill(rings)
      return [island(rings)].compact if rings.one? && @container.near(Box.of(rings[0]), Edge).empty?

      cover(rings).map { |loops, face| face || Face.new(@container, loops) }
    end

    private

    # A face that meets no edge is free, or else a hole in the face that it lies on.
    def island(rings)
      corner = rings[0][0]
      host = @container.near([corner, corner], Face).find do |face|
        rings[0].all? { |point| face.plane.holds?(point) } && face.covers?(corner)
      end
      made = Bulk.new(@container).face(rings)
      return made unless made && host

      made.reverse if V.dot(made.normal, host.normal).negative?
      host.pierce(made.loops[0].reverse)
      made.take_style(host)
    end

    def vertex(point)
      find(point) || Vertex.new(@container, point).tap do |made|
        @container.near([point, point], Edge).each { |edge| edge.split(made) if V.on_segment?(point, *edge.points) }
      end
    end

    def meetings(edge, from, to)
      touching = edge.vertices.select { |vertex| V.on_segment?(vertex.position, from, to) }
      return touching if touching.any?

      a, b = edge.points
      along = V.sub(to, from)
      across = V.cross(along, V.cross(V.sub(b, a), along))
      share = V.dot(V.sub(from, a), across) / V.dot(V.sub(b, a), across)
      return [] unless share.positive? && share < 1 && V.on_segment?(V.mix(a, b, share), from, to)

      [vertex(V.mix(a, b, share))]
    end

    def crossed_faces(edge)
      middle = V.mix(*edge.points, 0.5)
      (@container.near([middle, middle], Face) - edge.faces).select do |face|
        edge.points.all? { |point| face.plane.holds?(point) } && face.covers?(middle)
      end
    end

    # The part with the largest outline stays the same face.
    def divide(face)
      *others, kept = Regions.near(@container, face.box, face.plane).select { |region| face.covers?(region.point) }
      return if others.empty?

      face.outline(kept.loops)
      others.each { |region| Face.new(@container, region.loops).take_style(face) }
    end
  end
end
