# frozen_string_literal: true

module Geom
  # A matrix. Angles are radians.
  class Transformation
    include StandIn::Convert
    extend StandIn::Convert

    def self.translation(by)
      as_transformation(M.translation(by.is_a?(Vector3d) ? direction_of(by) : xyz_of(by)))
    end

    def self.rotation(point, axis, angle)
      as_transformation(M.rotation(xyz_of(point), unit_of(axis), float_of(angle)))
    end

    def self.scaling(*arguments)
      centre = arguments.size.even? ? xyz_of(arguments.shift) : V::ZERO
      raise ArgumentError, 'wrong number of scales' unless [1, 3].include?(arguments.size)

      axes = [V::X, V::Y, V::Z].zip(arguments.cycle).map { |axis, factor| V.scale(axis, float_of(factor)) }
      as_transformation(M.about(centre, axes))
    end

    # The axes lose their lengths.
    def self.axes(origin, xaxis, yaxis, zaxis = nil)
      x = unit_of(xaxis)
      y = unit_of(yaxis)
      as_transformation(M.of(x, y, unit_of(zaxis || V.cross(x, y)), xyz_of(origin)))
    end

    def initialize(*arguments)
      @matrix = case arguments.size
                when 0 then M::IDENTITY
                when 1 then single(arguments[0])
                when 2 then matrix_of(Transformation.axes(arguments[0], *Vector3d.new(arguments[1]).axes))
                when 3 then matrix_of(Transformation.public_send(arguments[2].is_a?(Numeric) ? :rotation : :axes,
                                                                 *arguments))
                else matrix_of(Transformation.axes(*arguments.rotate(-1)))
                end
    end

    def *(other)
      return as_transformation(M.times(@matrix, matrix_of(other))) if other.is_a?(Transformation)
      return other.transform(self) if other.is_a?(Point3d) || other.is_a?(Vector3d) || numbers?(other, 3)

      plane_of(other).moved(@matrix).to_a
    end

    def inverse
      as_transformation(M.inverse(@matrix))
    end

    def identity?
      @matrix == M::IDENTITY
    end

    def origin
      as_point(@matrix[12, 3])
    end

    %i[xaxis yaxis zaxis].each_with_index do |name, index|
      define_method(name) { as_vector(V.unit(M.columns(@matrix)[index])) }
    end

    def to_a
      @matrix.dup
    end

    private

    def single(value)
      return matrix_of(value) if value.is_a?(Transformation)
      return value.map { |number| number.to_f / value[15] } if numbers?(value, 16)

      matrix_of(value.is_a?(Numeric) ? Transformation.scaling(value) : Transformation.translation(value))
    end
  end
end
