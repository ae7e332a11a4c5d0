# frozen_string_literal: true

module StandIn
  # Where a texture lies on a face: a matrix from a point to [u, v, height].
  module Mapping
    module_function

    # A texture that nobody has positioned starts at the origin of the coordinates, and does not move with its face.
    def of(face, front)
      positioned = front ? face.front_map : face.back_map
      return positioned if positioned

      normal = front ? face.normal : V.scale(face.normal, -1)
      size = (front ? face.material : face.back_material)&.texture&.size || [1.0, 1.0]
      M.inverse(M.of(*V.axes(normal).zip(size).map { |axis, inches| V.scale(axis, inches) }, normal, V::ZERO))
    end

    def moved(map, matrix)
      M.times(map, M.inverse(matrix))
    end

    # One pair shifts the texture, two turn and scale it too, and three shear it. A fourth is not modelled.
    def fit(face, front, points, uvs)
      plain = of(face, front)
      return M.times(M.translation(V.sub(uvs[0], M.point(plain, points[0]))), plain) if points.size == 1

      from = frame(points, front ? face.normal : V.scale(face.normal, -1))
      to = frame(uvs, V::Z)
      raise ArgumentError, 'Could not compute valid matrix from points' if [from, to].any? { |m| flat?(m) }

      M.times(to, M.inverse(from))
    end

    def frame(points, normal)
      along = V.sub(points[1], points[0])
      M.of(along, points[2] ? V.sub(points[2], points[0]) : V.cross(normal, along), normal, points[0])
    end

    def flat?(matrix)
      M.determinant(matrix).abs < 1e-12
    end
  end
end
