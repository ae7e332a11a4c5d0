# frozen_string_literal: true

module StandIn
  # Private helpers of the vendor's classes, between their arguments and the plain values of the stand-in.
  module Convert
    module_function

    def float_of(value)
      value.is_a?(Numeric) ? value.to_f : raise(TypeError, "no implicit conversion to float from #{value.class}")
    end

    def text_of(value)
      value.is_a?(String) ? -value.scrub : raise(TypeError, "no implicit conversion of #{value.class} into String")
    end

    def numbers?(value, *sizes)
      value.is_a?(Array) && sizes.include?(value.size) && value.all?(Numeric)
    end

    def triple_of(value, type)
      return value.instance_variable_get(:@xyz) if value.is_a?(type)
      raise ArgumentError, "Cannot convert argument to #{type}" unless numbers?(value, 2, 3)

      [value[0].to_f, value[1].to_f, value[2].to_f]
    end

    def xyz_of(point)
      triple_of(point.is_a?(Sketchup::Vertex) ? point.position : point, Geom::Point3d)
    end

    def direction_of(vector)
      triple_of(vector, Geom::Vector3d)
    end

    def unit_of(vector)
      xyz = direction_of(vector)
      V.length(xyz) < 1e-10 ? raise(ArgumentError, 'Cannot create unit vector from zero length vector') : V.unit(xyz)
    end

    def matrix_of(value)
      (value.is_a?(Geom::Transformation) ? value : Geom::Transformation.new(value)).instance_variable_get(:@matrix)
    end

    def plane_of(plane)
      return Plane.new(unit_of(plane[1]), xyz_of(plane[0])) if plane.is_a?(Array) && plane.size == 2
      raise ArgumentError, 'Cannot convert argument to a plane' unless numbers?(plane, 4)

      normal = direction_of(plane.first(3))
      Plane.new(unit_of(normal), V.scale(normal, -plane[3].to_f / V.dot(normal, normal)))
    end

    # @return [Array] two points of the line
    def line_of(line)
      from = xyz_of(line[0])
      [from, line[1].is_a?(Geom::Vector3d) ? V.add(from, unit_of(line[1])) : xyz_of(line[1])]
    end

    # @return [Array] the arguments, whether they came one by one or as one list
    def list_of(arguments)
      if arguments.size == 1 && arguments[0].is_a?(Enumerable) && !numbers?(arguments[0], 2,
                                                                            3)
        arguments[0].to_a
      else
        arguments
      end
    end

    def holding(type, name, value)
      type.allocate.tap { |object| object.instance_variable_set(name, value) }
    end

    def as_point(xyz)
      holding(Geom::Point3d, :@xyz, xyz)
    end

    def as_vector(xyz)
      holding(Geom::Vector3d, :@xyz, xyz)
    end

    def as_length(inches)
      holding(Length, :@inches, inches)
    end

    def as_transformation(matrix)
      holding(Geom::Transformation, :@matrix, matrix)
    end

    def as_bounds(box)
      holding(Geom::BoundingBox, :@box, box)
    end

    def facade(record)
      Facade.of(record)
    end

    def facades(records)
      records.map { |record| Facade.of(record) }
    end

    def record_of(object, *types)
      Facade.record(object, *types)
    end

    def rgba_of(color)
      (color.is_a?(Sketchup::Color) ? color : Sketchup::Color.new(color)).to_a
    end
  end

  # Private helpers of the vendor's classes whose record lies in a container.
  module Placed
    include Convert

    private

    def frame
      @record.container.frame
    end

    def shown_point(xyz)
      as_point(M.point(frame, xyz))
    end

    def shown_vector(xyz)
      as_vector(M.vector(frame, xyz))
    end

    def stored_point(point)
      M.point(M.inverse(frame), xyz_of(point))
    end

    def stored_vector(vector)
      M.vector(M.inverse(frame), direction_of(vector))
    end

    def stored_motion(transformation)
      M.times(M.inverse(frame), M.times(matrix_of(transformation), frame))
    end
  end
end
