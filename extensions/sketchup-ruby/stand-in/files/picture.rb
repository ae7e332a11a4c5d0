# frozen_string_literal: true

module StandIn
  # The visible edges as the camera sees them, in grey pixels.
  class Picture
    PAPER = 235
    MOST_EDGES = 5000

    attr_reader :width, :height, :rows

    def initialize(document, width, height)
      @width = width
      @height = height
      @rows = Array.new(height) { PAPER.chr * width }
      @lens = Lens.new(document.camera)
      edges = document.to_enum(:each_shown).lazy.select { |edge, _| edge.is_a?(Edge) }.first(MOST_EDGES)
      edges.each { |edge, matrix| line(*edge.points.map { |point| pixel(M.point(matrix, point)) }) }
    end

    private

    def pixel(point)
      x, y = @lens.project(point)
      [(width / 2.0) + (x * height), (0.5 - y) * height, 0.0] if x
    end

    def line(from, to)
      return unless from && to

      steps = V.distance(from, to).ceil.clamp(1, 4 * (width + height))
      (0..steps).each do |step|
        x, y = V.mix(from, to, step.to_f / steps).map(&:floor)
        rows[y].setbyte(x, 0) if x.between?(0, width - 1) && y.between?(0, height - 1)
      end
    end
  end
end
