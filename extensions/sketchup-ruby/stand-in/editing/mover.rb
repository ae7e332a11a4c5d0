# frozen_string_literal: true

module StandIn
  # Moves elements. Edges and faces move by their vertices, and so stretch whatever is joined to them.
  module Mover
    module_function

    def transform(elements, matrix)
      loose, placed = elements.uniq.partition { |element| element.respond_to?(:vertices) }
      moves = loose.flat_map(&:vertices).to_h { |vertex| [vertex, M.point(matrix, vertex.position)] }
      whole = whole_faces(moves)
      curves(moves).each { |curve| curve.arc = curve.moved_arc(matrix) }
      place(moves)
      whole.each do |face|
        face.reverse if M.determinant(matrix).negative?
        face.move_maps(matrix)
      end
      (placed | whole.flat_map { |face| passengers(face) }).each { |element| element.transform(matrix) }
    end

    # @param shifts [Array<Array(Record, Array<Float>)>] a vertex that is named twice moves twice
    def shift(shifts)
      loose, placed = shifts.partition { |element, _| element.respond_to?(:vertices) }
      moves = {}
      loose.each { |element, by| element.vertices.each { |v| moves[v] = V.add(moves[v] || v.position, by) } }
      carried = whole_faces(moves).flat_map { |face| riders(face, moves) }.to_h
      place(moves)
      carried.merge(placed.to_h).each { |element, by| element.transform(M.translation(by)) }
    end

    # Only the Move tool is documented to carry glued instances along, so tests can have it either way.
    def passengers(face)
      StandIn.glue_follows ? face.glued_instances : []
    end

    def riders(face, moves)
      by, *others = face.vertices.map { |vertex| V.sub(moves[vertex], vertex.position) }
      others.all? { |other| V.same?(other, by) } ? passengers(face).map { |instance| [instance, by] } : []
    end

    def whole_faces(moves)
      moves.keys.flat_map(&:faces).uniq.select { |face| face.vertices.all? { |vertex| moves.key?(vertex) } }
    end

    def curves(moves)
      moves.keys.flat_map(&:edges).filter_map(&:curve).uniq
    end

    def place(moves)
      moves.each { |vertex, point| vertex.position = point }
      moves.keys.flat_map(&:faces).uniq.each { |face| fold(face) }
    end

    # A face that is no longer flat breaks into triangles.
    def fold(face)
      return if face.vertices.all? { |vertex| face.plane.holds?(vertex.position) }

      first, *others = face.triangles
      face.outline([first])
      others.each { |triangle| Face.new(face.container, [triangle]).take_style(face) }
    end
  end
end
