# frozen_string_literal: true

module StandIn
  # Affine matrices as 16 numbers, column by column.
  module M
    module_function

    def of(x, y, z, origin)
      [*x, 0.0, *y, 0.0, *z, 0.0, *origin, 1.0]
    end

    IDENTITY = of(V::X, V::Y, V::Z, V::ZERO).freeze

    def translation(by)
      of(V::X, V::Y, V::Z, by)
    end

    def columns(m)
      [m[0, 3], m[4, 3], m[8, 3]]
    end

    def vector(m, a)
      x, y, z = a
      [(m[0] * x) + (m[4] * y) + (m[8] * z), (m[1] * x) + (m[5] * y) + (m[9] * z),
       (m[2] * x) + (m[6] * y) + (m[10] * z)]
    end

    def point(m, a)
      m.equal?(IDENTITY) ? a : V.add(vector(m, a), m[12, 3])
    end

    def normal(m, a)
      m.equal?(IDENTITY) ? a : V.unit(columns(inverse(m)).map { |column| V.dot(column, a) })
    end

    def times(a, b)
      return b if a.equal?(IDENTITY)

      of(*columns(b).map { |column| vector(a, column) }, point(a, b[12, 3]))
    end

    def determinant(m)
      x, y, z = columns(m)
      V.dot(x, V.cross(y, z))
    end

    def inverse(m)
      return m if m.equal?(IDENTITY)

      x, y, z = columns(m)
      rows = [V.cross(y, z), V.cross(z, x), V.cross(x, y)].map { |row| V.scale(row, 1 / determinant(m)) }
      of(*rows.transpose, rows.map { |row| -V.dot(row, m[12, 3]) })
    end

    # @return [Array<Float>] the matrix with these columns that leaves the centre where it is
    def about(centre, axes)
      of(*axes, V.sub(centre, vector(of(*axes, V::ZERO), centre)))
    end

    def rotation(centre, axis, angle)
      turned = [V::X, V::Y, V::Z].map do |v|
        across = V.add(V.scale(v, Math.cos(angle)), V.scale(V.cross(axis, v), Math.sin(angle)))
        V.add(across, V.scale(axis, V.dot(axis, v) * (1 - Math.cos(angle))))
      end
      about(centre, turned)
    end
  end
end
