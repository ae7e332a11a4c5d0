# frozen_string_literal: true

module StandIn
  # Booleans of two solid instances: cut all faces along their meetings, keep the right parts, and make them whole.
  class SolidTools
    # Which parts of the first and of the second solid stay.
    KEPT = { union: [%i[outside with], %i[outside]], intersect: [%i[inside with], %i[inside]],
             difference: [%i[outside against], %i[inside]] }.freeze

    # @return [Instance, nil] a new group in place of both solids, without their names, tags or attributes
    def self.run(operation, first, second)
      Timers.reenter
      return if !StandIn.pro || StandIn.solid_tools_fail == true || first.equal?(second)
      return unless first.container.equal?(second.container) && first.contents.solid? && second.contents.solid?

      operation = :intersect if operation == :difference && StandIn.solid_tools_fail == :wrong_piece
      new(first, second).result(operation)&.tap { [first, second].each(&:erase) }
    end

    def initialize(first, second)
      @container = first.container
      @scratch = Document.new
      @solids = [first, second].map { |instance| placed(instance) }
      @wires = Definition.new(@scratch, 'Wires').container
      sketch = Sketch.new(@wires)
      (@solids.flat_map(&:edges).map(&:points) + meetings).each { |from, to| sketch.line(from, to) }
    end

    # @return [Instance, nil] a new group, or nil if nothing is left
    def result(operation)
      shape = Definition.new(@scratch, 'Result').container
      bulk = Bulk.new(shape)
      2.times { |which| keep(which, KEPT[operation][which], operation == :difference && which == 1, bulk) }
      return if shape.empty?

      mend(shape)
      Instance.group(@container).tap do |group|
        Copier.new(group.contents).copy(shape.to_a)
        group.contents.edited_in = nil
      end
    end

    private

    def placed(instance)
      Definition.new(@scratch, 'Operand').container.tap do |solid|
        Copier.new(solid, instance.matrix).copy(instance.contents.edges + instance.contents.faces)
        Shell.senses(solid.faces).each { |face, sense| face.reverse if sense.negative? }
      end
    end

    def meetings
      @solids[0].faces.flat_map { |face| @solids[1].near(face.box, Face).flat_map { |other| meeting(face, other) } }
    end

    def meeting(face, other)
      return [] if V.parallel?(face.normal, other.normal)

      along = V.cross(face.normal, other.normal)
      stops = (piercings(face, other) + piercings(other, face)).sort_by { |point| V.dot(point, along) }
      stops.each_cons(2).select do |a, b|
        middle = V.mix(a, b, 0.5)
        !V.same?(a, b) && [face, other].all? { |each| each.covers?(middle) || each.border?(middle) }
      end
    end

    # @return [Array] where the face's edges reach the other's plane, near the other
    def piercings(face, other)
      points = face.rings.flat_map { |ring| V.sides(ring) }.filter_map do |a, b|
        from = other.plane.height(a)
        to = other.plane.height(b)
        next a if from.abs < TOLERANCE

        V.mix(a, b, from / (from - to)) if (from * to).negative? && to.abs >= TOLERANCE
      end
      points.select { |point| Box.meet?(other.box, [point, point]) }
    end

    def keep(which, sides, reversed, bulk)
      other = @solids[1 - which]
      faces = other.faces
      @solids[which].faces.each do |face|
        Regions.near(@wires, face.box, face.plane).each do |region|
          next unless face.covers?(region.point) && sides.include?(side(region.point, face.normal, other, faces))

          rings = region.loops.map { |ring| (reversed ? ring.reverse : ring).map(&:position) }
          made = bulk.face(rings)&.take_style(face)
          soften(made, @solids[which]) if made
        end
      end
    end

    def side(point, normal, solid, faces)
      return :outside unless Box.meet?(solid.box, [point, point])

      twin = solid.near([point, point], Face).find { |face| V.parallel?(face.normal, normal) && face.covers?(point) }
      return V.dot(twin.normal, normal).positive? ? :with : :against if twin

      Shell.inside?(faces, point) ? :inside : :outside
    end

    def soften(face, solid)
      face.edges.each do |edge|
        source = solid.near(edge.box, Edge).find do |old|
          old.soft && edge.points.all? do |point|
            V.on_segment?(point, *old.points) || old.points.any? do |p|
              V.same?(p, point)
            end
          end
        end
        edge.take_style(source) if source
      end
    end

    def mend(shape)
      shape.edges.each { |edge| Eraser.dissolve(edge) if needless?(edge) }
      shape.edges.select { |edge| edge.faces.empty? }.each(&:erase)
      shape.edges.flat_map(&:vertices).uniq.each { |vertex| Eraser.straighten(vertex) }
    end

    def needless?(edge)
      Eraser.seam?(edge) && V.parallel?(*edge.faces.map(&:normal)) && edge.faces[0].material == edge.faces[1].material
    end
  end
end
