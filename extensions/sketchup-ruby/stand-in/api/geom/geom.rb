# frozen_string_literal: true

# Points, vectors, and questions about them.
module Geom
  V = StandIn::V
  M = StandIn::M
  private_constant :V, :M

  extend StandIn::Convert

  def self.linear_combination(weight1, first, weight2, second)
    first.class.new(Point3d.linear_combination(weight1, first, weight2, second).to_a)
  end

  def self.intersect_line_plane(line, plane)
    ends = line_of(line)
    from, to = ends.map { |point| plane_of(plane).height(point) }
    as_point(V.mix(*ends, from / (from - to))) if (from - to).abs > 1e-12
  end

  def self.point_in_polygon_2D(point, polygon, check_border)
    flat, *ring = [point, *polygon].map { |each| [*xyz_of(each).first(2), 0.0] }
    V.sides(ring).any? { |a, b| V.on_segment?(flat, a, b) } ? check_border : StandIn::Polygon.inside?([ring], flat)
  end

  # A hole must wind against the outline: one that does not is filled.
  def self.tesselate(outline, *holes)
    rings = [outline, *holes].map { |ring| ring.map { |point| xyz_of(point) } }
    raise ArgumentError, 'a loop needs at least three points' if rings.any? { |ring| ring.size < 3 }

    plane = StandIn::Plane.through(rings[0])
    rings = [rings[0], *rings.drop(1).select { |ring| V.dot(V.area(ring), plane.normal).negative? }]
    triangles = StandIn::Triangles.of(rings.map { |ring| ring.map { |point| plane.flat(point) } })
    rings.flatten(1).values_at(*triangles.flatten).map { |xyz| as_point(xyz) }
  end
end
