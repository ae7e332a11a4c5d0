# frozen_string_literal: true

module StandIn
  # Boxes along the axes, as [lowest corner, highest corner]. An empty box is nil.
  module Box
    module_function

    def of(points)
      points.transpose.map(&:minmax).transpose unless points.empty?
    end

    def around(boxes)
      of(boxes.compact.flatten(1))
    end

    def corners(box)
      box ? Array.new(8) { |i| [box[i[0]][0], box[i[1]][1], box[i[2]][2]] } : []
    end

    def moved(box, matrix)
      return box if box.nil? || matrix.equal?(M::IDENTITY)

      centre = M.point(matrix, V.mix(*box, 0.5))
      reach = M.vector(matrix.map(&:abs), V.scale(V.sub(box[1], box[0]), 0.5))
      [V.sub(centre, reach), V.add(centre, reach)]
    end

    def meet?(one, other)
      reaches?(one[0], other[1]) && reaches?(other[0], one[1])
    end

    def reaches?(low, high)
      low[0] - TOLERANCE <= high[0] && low[1] - TOLERANCE <= high[1] && low[2] - TOLERANCE <= high[2]
    end
  end
end
