# frozen_string_literal: true

module Geom
  # A direction and a length.
  class Vector3d
    include StandIn::Convert

    def initialize(*parts)
      @xyz = if parts.empty?
               V::ZERO
             else
               direction_of(parts.size == 1 ? parts[0] : parts)
             end
    end

    %i[x y z].each_with_index do |axis, index|
      define_method(axis) { as_length(@xyz[index]) }
      define_method("#{axis}=") { |value| @xyz = @xyz.dup.tap { |xyz| xyz[index] = float_of(value) } }
    end

    def [](index)
      as_length(@xyz.fetch(index))
    end

    def to_a
      @xyz.dup
    end

    def +(other)
      as_vector(V.add(@xyz, direction_of(other)))
    end

    def -(other)
      as_vector(V.sub(@xyz, direction_of(other)))
    end

    def ==(other)
      (other.is_a?(Vector3d) || numbers?(other, 3)) && V.same?(@xyz, direction_of(other))
    end

    def cross(other)
      as_vector(V.cross(@xyz, direction_of(other)))
    end
    alias * cross

    def dot(other)
      V.dot(@xyz, direction_of(other))
    end
    alias % dot

    def length
      as_length(V.length(@xyz))
    end

    def length=(inches)
      @xyz = V.scale(unit_of(self), float_of(inches))
    end

    def valid?
      V.length(@xyz) > 1e-10
    end

    def normalize
      as_vector(V.unit(@xyz))
    end

    def reverse
      as_vector(V.scale(@xyz, -1))
    end

    def transform(transformation)
      as_vector(M.vector(matrix_of(transformation), @xyz))
    end

    def normalize!
      tap { @xyz = normalize.to_a }
    end

    def reverse!
      tap { @xyz = reverse.to_a }
    end

    def transform!(transformation)
      tap { @xyz = transform(transformation).to_a }
    end

    def angle_between(other)
      Math.atan2(cross(other).length.to_f, dot(other))
    end

    def parallel?(other)
      V.parallel?(unit_of(self), unit_of(other))
    end

    def perpendicular?(other)
      V.dot(unit_of(self), unit_of(other)).abs < 1e-6
    end

    def samedirection?(other)
      parallel?(other) && dot(other).positive?
    end

    def axes
      [*V.axes(unit_of(self)), unit_of(self)].map { |axis| as_vector(axis) }
    end

    def to_s
      "(#{@xyz.join(', ')})"
    end

    def inspect
      "Vector3d#{self}"
    end
  end
end
