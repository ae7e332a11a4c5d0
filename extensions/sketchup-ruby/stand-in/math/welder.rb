# frozen_string_literal: true

module StandIn
  # Gives the same value for points within the tolerance of each other.
  class Welder
    CELL = 0.25
    # Keeps round numbers away from the borders of cells.
    SHIFT = 0.0937

    def initialize
      @cells = {}
    end

    # @yieldreturn [Object] the value for a point that is new
    def fetch(point)
      found = self[point]
      return found if found

      value = yield
      (@cells[key(point, 0)] ||= []) << [point, value]
      value
    end

    def [](point)
      low = key(point, -TOLERANCE)
      keys = low == key(point, TOLERANCE) ? [low] : around(point)
      keys.each { |cell| @cells[cell]&.each { |known, value| return value if V.same?(known, point) } }
      nil
    end

    private

    def around(point)
      Box.corners([-TOLERANCE, TOLERANCE].map { |by| point.map { |n| n + by } }).map { |corner| key(corner, 0) }.uniq
    end

    def key(point, by)
      by += SHIFT
      (((point[0] + by) / CELL).floor * 1_000_003_000) + (((point[1] + by) / CELL).floor * 31_627) +
        ((point[2] + by) / CELL).floor
    end
  end
end
