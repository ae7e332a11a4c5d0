# frozen_string_literal: true

module StandIn
  # Finds the edges and faces near a box, in grids of doubling cell size, so that an edit walks no large model.
  class Index
    def initialize(container)
      @container = container
      @grids = Hash.new { |grids, size| grids[size] = {} }
      @cells = {}.compare_by_identity
      @stale = {}.compare_by_identity
      container.each { |element| changed(element) }
    end

    def changed(element)
      @stale[element] = true if element.is_a?(Edge) || element.is_a?(Face)
    end

    def near(box)
      @stale.each_key { |element| place(element) }
      @stale.clear
      @grids.flat_map { |size, grid| cells(grid, size, box).flat_map(&:keys) }
    end

    private

    # An element lies in the cell of its lowest corner, in the first grid whose cells are as large as it.
    def place(element)
      @cells.delete(element)&.delete(element)
      return unless @container.include?(element)

      low, high = element.box
      size = 4.0**Math.log([*V.sub(high, low), TOLERANCE].max, 4).ceil
      cell = @grids[size][low.map { |n| (n / size).floor }] ||= {}.compare_by_identity
      cell[element] = true
      @cells[element] = cell
    end

    def cells(grid, size, box)
      x, y, z = box.transpose.map do |low, high|
        ((low - TOLERANCE) / size).floor - 1..((high + TOLERANCE) / size).floor
      end
      if x.size * y.size * z.size < grid.size
        x.to_a.product(y.to_a, z.to_a).filter_map { |key| grid[key] }
      else
        grid.filter_map { |(i, j, k), cell| cell if x.cover?(i) && y.cover?(j) && z.cover?(k) }
      end
    end
  end
end
