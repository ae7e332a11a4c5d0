# frozen_string_literal: true

module Geom
  # Points and polygons. Indices start at 1, a negative one marks a hidden edge, and close points merge.
  class PolygonMesh
    include StandIn::Convert

    NO_SMOOTH_OR_HIDE = 0
    HIDE_BASED_ON_INDEX = 1
    SOFTEN_BASED_ON_INDEX = 2
    AUTO_SOFTEN = 4
    SMOOTH_SOFT_EDGES = 8
    MESH_POINTS = 0
    MESH_UVQ_FRONT = 1
    MESH_UVQ_BACK = 2
    MESH_NORMALS = 4

    def initialize(_points = 0, _polygons = 0)
      @points = []
      @polygons = []
      @normals = []
      @uvs = { true => [], false => [] }
      @welder = StandIn::Welder.new
    end

    def add_point(point)
      xyz = xyz_of(point)
      @welder.fetch(xyz) { @points.push(xyz).size }
    end

    # @return [Integer] 0 where too few corners are left
    def add_polygon(*corners)
      corners = corners[0] if corners.size == 1 && corners[0].is_a?(Array)
      indices = V.sides(corners.map { |corner| index_of(corner) }).filter_map { |a, b| a unless a.abs == b.abs }
      indices.size < 3 ? 0 : @polygons.push(indices).size
    end

    def count_points
      @points.size
    end

    def count_polygons
      @polygons.size
    end

    def points
      @points.map { |xyz| as_point(xyz) }
    end

    def polygons
      @polygons.map(&:dup)
    end

    def point_at(index)
      as_point(@points[index - 1]) if index.between?(1, @points.size)
    end

    def point_index(point)
      @welder[xyz_of(point)] || 0
    end

    def polygon_at(index)
      @polygons[index - 1].dup if index.positive?
    end

    def polygon_points_at(index)
      polygon_at(index)&.map { |corner| point_at(corner.abs) }
    end

    def normal_at(index)
      as_vector(@normals[index - 1]) if index.between?(1, @normals.size)
    end

    def set_uv(index, point, front)
      @uvs[front][index - 1] = xyz_of(point)
      nil
    end

    def uv_at(index, front)
      @uvs[front][index - 1]&.then { |uv| as_point(uv) }
    end

    def transform!(transformation)
      matrix = matrix_of(transformation)
      @points = @points.map { |point| M.point(matrix, point) }
      @normals = @normals.map { |normal| M.normal(matrix, normal) }
      @welder = StandIn::Welder.new
      @points.each.with_index(1) { |point, index| @welder.fetch(point) { index } }
      self
    end

    private

    def index_of(corner)
      return add_point(corner) if corner.is_a?(Point3d)
      return corner if corner.is_a?(Integer) && corner.abs.between?(1, @points.size)

      raise ArgumentError, "#{corner.inspect} is neither a Point3d nor an index of this mesh"
    end
  end
end
