# frozen_string_literal: true

module StandIn
  # Sweeps a face along its normal.
  class PushPull
    # One edge of the face: its ends, and the only other face on it if the new side lies in that face's plane.
    Side = Struct.new(:from, :to, :flush, :soft)

    def initialize(face, distance, copy)
      @face = face
      @container = face.container
      @distance = distance
      @by = V.scale(face.normal, distance)
      @free = face.edges.any? { |edge| edge.faces.size == 1 }
      @keep = copy || @free
      @sides = face.loops.flat_map { |ring| V.sides(ring).map { |from, to| side(from, to) } }
      @cap = face.rings.map { |ring| ring.map { |point| V.add(point, @by) } }
    end

    def run
      return if @distance.abs < TOLERANCE
      return Mover.transform([@face], M.translation(@by)) if slides?

      @container.size == @sides.size + 1 ? prism : sweep
      @face.reverse if @free && @distance.positive?
      soften
    end

    private

    def side(from, to)
      others = from.edge_to(to).faces - [@face]
      flush = others[0] if others.size == 1 && V.dot(others[0].normal, @face.normal).abs < 1e-6
      Side.new(from, to, flush, from.inside_curve?)
    end

    # The faces around it only grow or shrink, and it meets nothing on the way.
    def slides?
      !@keep && @sides.all? { |side| side.flush && side.from.edges.size == 3 } &&
        @sides.flat_map { |side| side.flush.vertices }.none? { |vertex| passed?(vertex.position) } &&
        @container.near(Box.of(@cap[0]), Face).none? { |face| face.in?(Plane.through(@cap[0])) }
    end

    def passed?(point)
      (@face.plane.height(point) * (@distance <=> 0)).between?(TOLERANCE, @distance.abs + TOLERANCE)
    end

    # A prism points outwards whichever way it grew.
    def outward(ring)
      @free && @distance.negative? ? ring.reverse : ring
    end

    def wall(side)
      a = side.from.position
      b = side.to.position
      [outward([a, b, V.add(b, @by), V.add(a, @by)])]
    end

    def cap
      @cap.map { |ring| outward(ring) }
    end

    def prism
      tops = @sides.to_h { |side| [side.from, Vertex.new(@container, V.add(side.from.position, @by))] }
      @sides.each do |side|
        paint(Face.new(@container, [outward([side.from, side.to, tops[side.to], tops[side.from]])]))
      end
      Face.new(@container, @face.loops.map { |ring| outward(tops.values_at(*ring)) }).take_style(@face)
    end

    def sweep
      box = Box.of(@cap[0] + @face.rings[0])
      strays = @container.near(box, Edge).select { |edge| edge.faces.empty? }
      @face.erase unless @keep
      @sides.each { |side| raise_wall(side) }
      lay(cap, ->(_) { true }) { |made| made.take_style(@face) }
      heal unless @keep
      (@container.near(box, Edge) - strays).each { |edge| edge.erase if edge.faces.empty? }
      @sides.each { |side| Eraser.straighten(side.from) }
    end

    def raise_wall(side)
      rings = wall(side)
      normal = V.area(rings[0])
      cancels = ->(face) { side.flush || (@distance.negative? && V.dot(face.normal, normal).negative?) }
      lay(rings, cancels) { |made| side.flush ? made.take_style(side.flush) : paint(made) }
    end

    # Where a new face falls on an old one, the two cancel: that is what cuts a notch or an opening.
    def lay(rings, cancels)
      Sketch.new(@container).cover(rings).each do |loops, face|
        if face.nil? then yield Face.new(@container, loops)
        elsif !@keep && cancels.call(face) then face.erase
        end
      end
    end

    def paint(made)
      made.material = @face.material
      made.back_material = @face.back_material
    end

    def heal
      seams = @sides.select(&:flush).filter_map { |side| side.from.edge_to(side.to) }
      seams.each { |edge| Eraser.dissolve(edge) if Eraser.seam?(edge) }
    end

    def soften
      @sides.select(&:soft).each do |side|
        top = V.add(side.from.position, @by)
        edge = side.from.edges.find { |each| V.same?(each.other(side.from).position, top) }
        edge.soft = edge.smooth = true if edge
      end
    end
  end
end
