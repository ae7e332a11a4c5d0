# frozen_string_literal: true

module Sketchup
  # Drawing edges and faces.
  class Entities
    def add_face(*outline)
      return @record.document.journal.abort.then { nil } if StandIn.add_face_aborts

      list = list_of(outline).flat_map { |each| each.is_a?(Curve) ? each.edges : [each] }
      drawn = list[0].is_a?(Edge)
      ring = StandIn::Outline.check(drawn ? StandIn::Outline.chain(own(list, Edge)) : stored_points(list))
      before = edited.size
      faces = StandIn::Sketch.new(@record).fill([grounded(ring)])
      facade(faces.max_by(&:area)) unless drawn && @record.size == before
    end

    def add_line(from, to)
      facade(draw(stored_points([from, to])).first)
    end

    # The ends of a closed ring do not merge.
    def add_edges(*points)
      points = stored_points(list_of(points))
      return facades(draw(points)) unless points.size > 3 && V.same?(points.first, points.last)

      edges = draw(points[0..-2])
      from = StandIn::Sketch.new(@record).find(points[-2])
      facades(edges << from.join(StandIn::Vertex.new(@record, points.last)))
    end

    def add_curve(*points)
      curve(stored_points(list_of(points)))
    end

    def add_circle(center, normal, radius, segments = 24)
      add_arc(center, V.axes(unit_of(normal))[0], normal, radius, 0, 2 * Math::PI, segments)
    end

    def add_arc(center, xaxis, normal, radius, from, to, segments = 12)
      spoke = V.scale(unit_of(xaxis), float_of(radius))
      points = (0..segments).map do |step|
        turn = M.rotation(V::ZERO, unit_of(normal), from + ((to - from) * step / segments.to_f))
        V.add(xyz_of(center), M.vector(turn, spoke))
      end
      curve(stored_points(points), center: stored_point(center), normal: V.unit(stored_vector(normal)),
                                   xaxis: stored_vector(spoke), angles: [from.to_f, to.to_f])
    end

    def fill_from_mesh(mesh, _weld = true, flags = 12, front = nil, back = nil)
      return false unless @record.empty?

      add_faces_from_mesh(mesh, flags, front, back)
      true
    end

    def add_faces_from_mesh(mesh, flags = 12, front = nil, back = nil)
      raise TypeError, 'wrong argument type (expected Geom::PolygonMesh)' unless mesh.is_a?(Geom::PolygonMesh)

      faces = StandIn::MeshFiller.new(edited, flags).fill(stored_points(mesh.points), mesh.polygons)
      facades(faces).each do |face|
        face.material = front
        face.back_material = back
      end.size
    end

    if StandIn::VERSION >= 2022
      def build
        builder = Facade.make(EntitiesBuilder, edited, StandIn::Bulk.new(@record))
        @record.document.journal.building = true
        StandIn::Guard.outside { yield builder }
        nil
      ensure
        @record.document.journal.building = false
        builder&.instance_variable_set(:@part, nil)
      end
    end

    private

    def stored_points(points)
      points.map { |point| stored_point(point) }
    end

    # A face on the ground points down, whatever the order of its points.
    def grounded(ring)
      shown = ring.map { |point| M.point(frame, point) }
      shown.all? { |point| point[2].abs < StandIn::TOLERANCE } && V.area(shown)[2].positive? ? ring.reverse : ring
    end

    def draw(points)
      raise ArgumentError, 'Not enough points - at least 2 required' if points.size < 2

      StandIn::Sketch.new(edited).lines(points.each_cons(2))
    end

    def curve(points, arc = nil)
      edges = draw(points)
      facades(StandIn::Curve.new(edges, arc).edges) if edges.any?
    end
  end
end
