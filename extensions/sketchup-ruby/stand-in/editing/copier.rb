# frozen_string_literal: true

module StandIn
  # Copies elements into a container, which may be in another document.
  class Copier
    # @param merge [Boolean] whether the copies join the geometry that is there, as when a group is exploded
    def initialize(target, matrix = M::IDENTITY, merge: false)
      @target = target
      @matrix = matrix
      @sketch = Sketch.new(target) if merge
      @bulk = Bulk.new(target)
      @made = {}
    end

    # @return [Array<Element>] the copies
    def copy(elements)
      [Edge, Face, Instance, Marker].each do |type|
        elements.grep(type).each { |element| @made[element] = copies(element).each { |made| made.take_style(element) } }
      end
      elements.grep(Edge).group_by(&:curve).each_key { |curve| copy_curve(curve) if curve }
      elements.grep(Instance).each { |instance| @made[instance][0].glue(counterpart(instance.glued_to)) }
      elements.grep(Face).each { |face| @made[face].each { |made| made.move_maps(@matrix) } }
      @made.values.flatten.uniq
    end

    private

    def copies(element)
      case element
      when Edge then @sketch ? @sketch.lines([moved(element.points)]) : [@bulk.edge(*moved(element.points))].compact
      when Face then copy_face(element)
      when Instance
        [Instance.new(@target, @target.document.adopt(element.definition), M.times(@matrix, element.matrix))]
      else [copy_marker(element)]
      end
    end

    def moved(points)
      points.map { |point| M.point(@matrix, point) }
    end

    def counterpart(element)
      element.is_a?(Vertex) ? @bulk.find(M.point(@matrix, element.position)) : @made[element]&.first
    end

    def copy_face(face)
      rings = face.rings.map { |ring| M.determinant(@matrix).negative? ? moved(ring).reverse : moved(ring) }
      @sketch ? @sketch.fill(rings) : [@bulk.face(rings)].compact
    end

    def copy_curve(curve)
      edges = curve.edges.flat_map { |edge| @made.fetch(edge, []) }
      Curve.new(edges, curve.moved_arc(@matrix)) if edges.any?
    end

    def copy_marker(marker)
      anchors = marker.anchors.zip(marker.points).map do |anchor, point|
        anchor[:path] == [] ? anchor.merge(point: point, leaf: counterpart(anchor[:leaf])) : { point: point }
      end
      Marker.new(@target, marker.kind, anchors, marker.vector).tap do |made|
        made.settings = marker.settings
        made.transform(@matrix)
      end
    end
  end
end
