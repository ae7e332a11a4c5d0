# frozen_string_literal: true

module Sketchup
  # A corner.
  class Vertex < Entity
    include StandIn::Placed

    def position
      shown_point(@record.position)
    end

    def edges
      facades(@record.edges)
    end

    def faces
      facades(@record.faces)
    end

    def common_edge(other)
      facade(@record.edge_to(record_of(other, Vertex)))
    end

    def used_by?(element)
      record_of(element, Edge, Face).vertices.include?(@record)
    end

    def curve_interior?
      edges.find(&:curve).curve if @record.inside_curve?
    end
  end

  # A straight line.
  class Edge < Drawingelement
    flag :soft, :smooth

    def vertices
      facades(@record.vertices)
    end

    def start
      facade(@record.vertices[0])
    end

    def end
      facade(@record.vertices[1])
    end

    def faces
      facades(@record.faces)
    end

    def curve
      facade(@record.curve)
    end

    def length(transformation = IDENTITY)
      matrix = M.times(matrix_of(transformation), frame)
      as_length(V.length(M.vector(matrix, V.sub(*@record.points))))
    end

    def line
      [start.position, start.position.vector_to(self.end.position).normalize]
    end

    def other_vertex(vertex)
      facade(@record.other(record_of(vertex, Vertex))) if vertices.include?(vertex)
    end

    def used_by?(element)
      (vertices + faces).include?(element)
    end

    def common_face(other)
      facade((@record.faces & record_of(other, Edge).faces).first)
    end

    def reversed_in?(face)
      record_of(face, Face).against?(@record) if faces.include?(face)
    end

    def all_connected
      connected
    end

    def explode_curve
      tap { @record.curve&.edges&.each { |edge| edge.curve = nil } }
    end

    def split(position)
      point = position.is_a?(Numeric) ? V.mix(*@record.points, position.to_f) : stored_point(position)
      return if !V.on_segment?(point, *@record.points) || @record.points.any? { |other| V.same?(other, point) }

      facade(@record.split(StandIn::Vertex.new(@record.container, point)))
    end

    def find_faces
      StandIn::FaceFinder.fill(@record).size
    end
  end

  # Edges that act as one.
  class Curve < Entity
    include StandIn::Placed

    def edges
      facades(@record.edges)
    end

    def vertices
      facades(@record.vertices)
    end

    def count_edges
      edges.size
    end

    def first_edge
      edges.first
    end

    def last_edge
      edges.last
    end

    def length
      edges.sum { |edge| edge.length.to_f }
    end

    def is_polygon?
      false
    end
  end

  # A circle, or a part of one.
  class ArcCurve < Curve
    def center
      shown_point(@record.arc[:center])
    end

    def normal
      shown_vector(@record.arc[:normal]).normalize
    end

    def xaxis
      shown_vector(@record.arc[:xaxis])
    end

    def radius
      xaxis.length
    end

    def start_angle
      @record.arc[:angles][0]
    end

    def end_angle
      @record.arc[:angles][1]
    end
  end
end
