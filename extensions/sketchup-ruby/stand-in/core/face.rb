# frozen_string_literal: true

module StandIn
  # A flat face. Its first loop of vertices runs anticlockwise about its normal, and its holes clockwise.
  class Face < Element
    field :loops, :back_material, :front_map, :back_map, :glued

    def initialize(container, loops)
      @loops = []
      super(container)
      outline(loops)
    end

    def outline(loops)
      edges.each { |edge| edge.faces -= [self] }
      self.loops = loops
      loops.each { |ring| link(ring) }
    end

    def pierce(ring)
      self.loops += [ring]
      link(ring)
    end

    def erase
      edges.each { |edge| edge.faces -= [self] }
      super
    end

    def reverse
      self.loops = loops.map(&:reverse)
    end

    def insert(vertex, ends)
      self.loops = loops.map { |ring| V.sides(ring).flat_map { |a, b| (ends - [a, b]).empty? ? [a, vertex] : [a] } }
    end

    def edges
      loops.flat_map { |ring| V.sides(ring).map { |a, b| a.edge_to(b) } }
    end

    def vertices
      loops.flatten
    end

    def rings
      loops.map { |ring| ring.map(&:position) }
    end

    def against?(edge)
      loops.none? { |ring| V.sides(ring).include?(edge.vertices) }
    end

    def plane
      @plane ||= Plane.through(loops[0].map(&:position))
    end

    def normal
      plane.normal
    end

    def flat
      @flat ||= rings.map { |ring| ring.map { |point| plane.flat(point) } }
    end

    def box
      @box ||= Box.of(loops[0].map(&:position))
    end

    def area(matrix = M::IDENTITY)
      outer, *holes = rings.map { |ring| V.length(V.area(ring.map { |point| M.point(matrix, point) })) }
      outer - holes.sum
    end

    def covers?(point)
      plane.holds?(point) && Polygon.inside?(flat, plane.flat(point))
    end

    def border?(point)
      rings.any? { |ring| V.sides(ring).any? { |a, b| V.on_segment?(point, a, b) } }
    end

    def in?(other_plane)
      loops[0].all? { |vertex| other_plane.holds?(vertex.position) }
    end

    def interior
      plane.lift(Polygon.interior(flat))
    end

    # @return [Array<Array<Vertex>>]
    def triangles
      corners = vertices
      Triangles.of(flat).map { |triangle| corners.values_at(*triangle) }
    end

    def glued_instances
      glued.to_a.select { |instance| instance.alive? && instance.glued_to.equal?(self) }
    end

    def reshaped
      @plane = @flat = @box = nil
      container.changed(self)
    end

    def take_style(other)
      self.back_material = document.adopt(other.back_material)
      self.front_map = other.front_map
      self.back_map = other.back_map
      super
    end

    # Carries positioned textures along with a move of the face.
    def move_maps(matrix)
      self.front_map &&= Mapping.moved(front_map, matrix)
      self.back_map &&= Mapping.moved(back_map, matrix)
    end

    private

    def link(ring)
      V.sides(ring).each { |a, b| a.join(b).faces += [self] }
    end

    def changed(key)
      reshaped if key == :@loops
    end
  end
end
