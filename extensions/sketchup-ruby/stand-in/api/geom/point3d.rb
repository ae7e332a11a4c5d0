# frozen_string_literal: true

module Geom
  # A place, in inches.
  class Point3d
    include StandIn::Convert

    def self.linear_combination(weight1, point1, weight2, point2)
      new(point1.to_a.zip(point2.to_a).map { |a, b| (a * weight1) + (b * weight2) })
    end

    def initialize(*place)
      @xyz = if place.empty?
               V::ZERO
             else
               xyz_of(place.size == 1 ? place[0] : place)
             end
    end

    %i[x y z].each_with_index do |axis, index|
      define_method(axis) { as_length(@xyz[index]) }
      define_method("#{axis}=") { |value| self[index] = value }
    end

    def [](index)
      as_length(@xyz.fetch(index))
    end

    def []=(index, value)
      @xyz = @xyz.dup.tap { |xyz| xyz[index] = float_of(value) }
    end

    def to_a
      @xyz.map { |inches| as_length(inches) }
    end

    def +(other)
      as_point(V.add(@xyz, direction_of(other)))
    end

    def -(other)
      other.is_a?(Vector3d) ? as_point(V.sub(@xyz, direction_of(other))) : as_vector(V.sub(@xyz, xyz_of(other)))
    end

    def ==(other)
      (other.is_a?(Point3d) || numbers?(other, 3)) && V.same?(@xyz, xyz_of(other))
    end

    def distance(point)
      as_length(V.distance(@xyz, xyz_of(point)))
    end

    def vector_to(point)
      as_vector(V.sub(xyz_of(point), @xyz))
    end

    def offset(vector, length = nil)
      as_point(V.add(@xyz, length ? V.scale(unit_of(vector), float_of(length)) : direction_of(vector)))
    end

    def offset!(vector, length = nil)
      set!(offset(vector, length))
    end

    def set!(*place)
      @xyz = xyz_of(place.size == 1 ? place[0] : place)
      self
    end

    def transform(transformation)
      as_point(M.point(matrix_of(transformation), @xyz))
    end

    def transform!(transformation)
      set!(transform(transformation))
    end

    def project_to_plane(plane)
      as_point(plane_of(plane).project(@xyz))
    end

    def project_to_line(line)
      ends = line_of(line)
      as_point(V.mix(*ends, V.share(@xyz, *ends)))
    end

    def distance_to_plane(plane)
      distance(project_to_plane(plane))
    end

    def distance_to_line(line)
      distance(project_to_line(line))
    end

    def on_plane?(plane)
      self == project_to_plane(plane)
    end

    def on_line?(line)
      self == project_to_line(line)
    end

    def to_s
      "(#{to_a.join(', ')})"
    end

    def inspect
      "Point3d(#{@xyz.join(', ')})"
    end
  end
end
