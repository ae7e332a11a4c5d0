# frozen_string_literal: true

module Sketchup
  # A flat face.
  class Face < Drawingelement
    PointUnknown = 0
    PointInside = 1
    PointOnVertex = 2
    PointOnEdge = 4
    PointOnFace = 8
    PointOutside = 16
    PointNotOnPlane = 32

    def edges
      facades(@record.edges)
    end

    def vertices
      facades(@record.vertices)
    end

    def loops
      @record.loops.each_index.map { |index| Facade.part(@record, Loop, index) }
    end

    def outer_loop
      Facade.part(@record, Loop, 0)
    end

    def normal
      as_vector(M.normal(frame, @record.normal))
    end

    def plane
      @record.plane.moved(frame).to_a
    end

    def area(transformation = IDENTITY)
      @record.area(M.times(matrix_of(transformation), frame))
    end

    def all_connected
      connected
    end

    def reverse!
      tap { @record.reverse }
    end

    def pushpull(distance, copy = false)
      stretch = V.dot(M.vector(frame, @record.normal), normal.to_a)
      StandIn::PushPull.new(@record, float_of(distance) / stretch, copy).run
      nil
    end

    def classify_point(point)
      xyz = stored_point(point)
      return PointNotOnPlane unless @record.plane.holds?(xyz)
      return PointOnVertex if @record.vertices.any? { |vertex| V.same?(vertex.position, xyz) }
      return PointOnEdge if @record.border?(xyz)

      @record.covers?(xyz) ? PointInside : PointOutside
    end

    def mesh(flags = 0)
      Geom::PolygonMesh.new.tap do |mesh|
        index = @record.vertices.to_h { |vertex| [vertex, mesh_point(mesh, vertex, flags)] }
        @record.triangles.each do |triangle|
          mesh.add_polygon(V.sides(triangle).map { |a, b| a.edge_to(b)&.soft || !a.edge_to(b) ? -index[a] : index[a] })
        end
        mesh.instance_variable_set(:@normals, [normal.to_a] * mesh.count_points) if flags.anybits?(4)
      end
    end

    def get_glued_instances
      facades(@record.glued_instances)
    end

    def material=(material)
      super
      @record.front_map = nil
    end

    def back_material
      facade(@record.back_material) if @record.back_material&.alive?
    end

    def back_material=(material)
      @record.back_material = paint_of(material)
      @record.back_map = nil
    end

    def position_material(material, points, front)
      raise ArgumentError, 'expected 2, 4, 6 or 8 points' unless [2, 4, 6, 8].include?(points.size)
      return false unless record_of(material, Material).texture

      front ? self.material = material : self.back_material = material
      places, uvs = points.each_slice(2).to_a.transpose
      map = StandIn::Mapping.fit(@record, front, places.map { |point| @record.plane.project(stored_point(point)) },
                                 uvs.map { |uv| [*xyz_of(uv).first(2), 0.0] })
      front ? @record.front_map = map : @record.back_map = map
      self
    end

    def get_UVHelper(_front = true, _back = true, _texture_writer = nil)
      Facade.make(UVHelper, @record)
    end

    def get_texture_projection(_front); end

    if StandIn::VERSION >= 2021.1
      def texture_positioned?(front)
        !(front ? @record.front_map : @record.back_map).nil?
      end

      def texture_projected?(_front)
        false
      end
    end

    private

    def mesh_point(mesh, vertex, flags)
      point = shown_point(vertex.position)
      mesh.add_point(point).tap do |index|
        mesh.set_uv(index, get_UVHelper.get_front_UVQ(point), true) if flags.anybits?(1)
        mesh.set_uv(index, get_UVHelper.get_back_UVQ(point), false) if flags.anybits?(2)
      end
    end
  end

  # The outline of a face, or one of its holes.
  class Loop < Entity
    def face
      facade(@record)
    end

    def outer?
      @part.zero?
    end

    def vertices
      facades(@record.loops.fetch(@part))
    end

    def edges
      facades(V.sides(@record.loops.fetch(@part)).map { |a, b| a.edge_to(b) })
    end
  end

  # Reads where a texture lies on a face.
  class UVHelper
    include StandIn::Placed

    { get_front_UVQ: true, get_back_UVQ: false }.each do |name, front|
      define_method(name) do |point|
        as_point([*M.point(StandIn::Mapping.of(@record, front), stored_point(point)).first(2), 1.0])
      end
    end
  end
end
