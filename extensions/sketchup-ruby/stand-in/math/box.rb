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
      matrix.equal?(M::IDENTITY) ? box : of(corners(box).map { |corner| M.point(matrix, corner) })
    end

    def meet?(one, other)
      reaches?(one[0], other[1]) && reaches?(other[0], one[1])
    end

    def reaches?(low, high)
      low[0] - TOLERANCE <= high[0] && low[1] - TOLERANCE <= high[1] && low[2] - TOLERANCE <= high[2]
    end
  end
end
