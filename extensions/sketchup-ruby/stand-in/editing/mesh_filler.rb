# frozen_string_literal: true

module StandIn
  # Turns a mesh's polygons into faces, and hides or softens edges as the flags say.
  class MeshFiller
    def initialize(container, flags)
      @bulk = Bulk.new(container)
      @hide, @soften, @auto, @smooth = Array.new(4) { |bit| flags[bit] == 1 }
    end

    def fill(points, polygons)
      faces = polygons.filter_map { |polygon| add(polygon, polygon.map { |index| points[index.abs - 1] }) }
      faces.flat_map(&:edges).each do |edge|
        edge.soft = true if @auto && edge.faces.size > 1
        edge.smooth = true if @smooth && edge.soft
      end
      faces.each { |face| Mover.fold(face) }
    end

    private

    def add(polygon, ring)
      face = @bulk.face([ring]) or return
      V.sides(ring).zip(polygon) do |(from, to), index|
        edge = index.negative? && @bulk.edge(from, to) or next
        edge.hidden = true if @hide
        edge.soft = true if @soften
      end
      face
    end
  end
end
