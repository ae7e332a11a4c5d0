# frozen_string_literal: true

# SketchUp lets an array act as a point or a vector.
class Array
  %i[x y z].each_with_index { |axis, index| define_method(axis) { self[index] } }

  def dot(vector)
    Geom::Vector3d.new(self).dot(vector)
  end

  def cross(vector)
    Geom::Vector3d.new(self).cross(vector)
  end

  def normalize
    Geom::Vector3d.new(self).normalize.to_a
  end

  def distance(point)
    Geom::Point3d.new(self).distance(point)
  end

  def vector_to(point)
    Geom::Point3d.new(self).vector_to(point)
  end

  def offset(vector, length = nil)
    Geom::Point3d.new(self).offset(vector, length).to_a
  end

  def transform(transformation)
    Geom::Point3d.new(self).transform(transformation).to_a
  end
end
