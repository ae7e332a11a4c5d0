# frozen_string_literal: true

module StandIn
  # Adds geometry as meshes and the builder do: vertices weld, and nothing splits.
  class Bulk
    def initialize(container)
      @container = container
      @welder = Welder.new
      @sketch = Sketch.new(container) unless container.empty?
    end

    def find(point)
      @welder[point] || @sketch&.find(point)
    end

    def vertex(point)
      @welder.fetch(point) { @sketch&.find(point) || Vertex.new(@container, point) }
    end

    def edge(from, to)
      a = vertex(from)
      b = vertex(to)
      a.join(b) unless a.equal?(b)
    end

    # @return [Face, nil] nil where merged points leave no area
    def face(rings)
      outer, *holes = rings.map { |ring| weld(ring) }
      area = V.area(outer.map(&:position))
      return if outer.size < 3 || V.length(area) < 1e-12

      holes = holes.select { |hole| hole.size > 2 }
      holes.each { |hole| hole.reverse! if V.dot(V.area(hole.map(&:position)), area).positive? }
      twin(outer) || Face.new(@container, [outer, *holes])
    end

    private

    def weld(ring)
      V.sides(ring.map { |point| vertex(point) }).filter_map { |a, b| a unless a.equal?(b) }
    end

    def twin(outer)
      outer[0].edge_to(outer[1])&.faces&.find do |face|
        face.loops[0].size == outer.size && (face.loops[0] - outer).empty?
      end
    end
  end
end
