# frozen_string_literal: true

module StandIn
  # A corner. It lives as long as an edge uses it.
  class Vertex < Record
    field :position, :edges
    attr_reader :container

    def initialize(container, position)
      super(container.document)
      @container = container
      @position = position
      @edges = []
    end

    def alive?
      edges.any?(&:alive?)
    end

    def parent
      container.owner
    end

    def faces
      edges.flat_map(&:faces).uniq
    end

    def vertices
      [self]
    end

    def edge_to(other)
      edges.find { |edge| edge.other(self).equal?(other) }
    end

    def join(other)
      edge_to(other) || Edge.new(self, other)
    end

    def inside_curve?
      edges.filter_map(&:curve).tally.value?(2)
    end

    private

    def changed(key)
      (edges + faces).each(&:reshaped) if key == :@position
    end
  end

  # A straight line between two vertices.
  class Edge < Element
    field :vertices, :faces, :soft, :smooth, :curve

    def initialize(from, to)
      @vertices = [from, to]
      @faces = []
      super(from.container)
      from.edges += [self]
      to.edges += [self]
    end

    def other(vertex)
      vertices[0].equal?(vertex) ? vertices[1] : vertices[0]
    end

    def points
      vertices.map(&:position)
    end

    def box
      @box ||= Box.of(points)
    end

    def reshaped
      @box = nil
      container.changed(self)
    end

    def reconnect(old, new)
      old.edges -= [self]
      new.edges += [self]
      self.vertices = vertices.map { |vertex| vertex.equal?(old) ? new : vertex }
    end

    # @return [Edge] the new part, from the vertex to this edge's old end
    def split(vertex)
      ends = vertices
      reconnect(ends[1], vertex)
      rest = vertex.join(ends[1]).take_style(self)
      rest.faces |= faces
      curve&.insert(rest, self)
      faces.each { |face| face.insert(vertex, ends) }
      rest
    end

    def erase
      faces.each(&:erase)
      vertices.each { |vertex| vertex.edges -= [self] }
      super
    end

    def take_style(other)
      self.soft = other.soft
      self.smooth = other.smooth
      super
    end

    private

    def changed(key)
      reshaped if key == :@vertices
    end
  end

  # Edges that act as one.
  class Curve < Record
    field :chain, :arc

    def initialize(edges, arc = nil)
      super(edges[0].document)
      @chain = edges
      @arc = arc
      edges.each { |edge| edge.curve = self }
    end

    def kind
      arc ? 'ArcCurve' : 'Curve'
    end

    def edges
      chain.select { |edge| edge.alive? && edge.curve.equal?(self) }
    end

    def alive?
      chain.any? { |edge| edge.alive? && edge.curve.equal?(self) }
    end

    def container
      chain[0].container
    end

    def parent
      container.owner
    end

    def moved_arc(matrix)
      arc&.merge(center: M.point(matrix, arc[:center]), normal: M.normal(matrix, arc[:normal]),
                 xaxis: M.vector(matrix, arc[:xaxis]))
    end

    def insert(edge, after)
      self.chain = chain.dup.insert(chain.index(after) + 1, edge)
      edge.curve = self
    end

    # A closed curve repeats its first vertex.
    def vertices
      list = edges
      first = list[1] ? (list[0].vertices - list[1].vertices).first : list[0].vertices[0]
      list.each_with_object([first]) { |edge, found| found << edge.other(found.last) }
    end
  end
end
