# frozen_string_literal: true

require_relative 'moving'

module Cadrelay
  module Operations
    # Moves whatever lies in a box: whole instances, and the vertices of faces that straddle it.
    class Stretching
      # @param transaction [Transaction]
      # @param operation [Hash]
      # @return [Array<Place>]
      def self.stretch(transaction, operation)
        new(transaction, operation).run
      end

      # @param transaction [Transaction]
      # @param operation [Hash]
      def initialize(transaction, operation)
        @transaction = transaction
        @operation = operation
        @box = operation[:box]
        @matrix = Geometry::Matrix.translation(operation[:vector].map(&:to_f))
        @loose = false
        @for_kernel = false
      end

      # @return [Array<Place>]
      def run
        changed = among(@transaction.outermost(@operation[:targets]))
        # The kernel keeps curved solids exact and words the refusals, but cannot give back loose faces.
        @transaction.decline if @for_kernel && !@loose
        raise Refusal.new(:failed, "The stretch #{Moving::FOLDS}") if @for_kernel == :refused
        raise Refusal.new(:failed, 'No corner of anything lies in the box, so nothing would move.') if changed.empty?

        changed
      end

      private

      # @param point [Array<Float>]
      # @return [Boolean]
      def inside?(point)
        Geometry::Vector.inside?(@box, point)
      end

      # @param places [Array<Place>]
      # @return [Array<Place>] those that changed
      def among(places)
        raw, others = places.partition { |place| Kinds.raw?(place.entity) }
        goals = others.select(&:instance?).group_by { |place| reach_of(place) }
        whole = goals[:whole].to_a.map { |place| @transaction.own(place) }
        changed = Moving.together(@transaction, whole, @matrix) do
          raw.group_by { |place| place.path[0..-2] }.values.flat_map { |some| loose(some) }
        end
        others.reject(&:instance?).each { |place| note(place) }
        changed + whole + goals[:part].to_a.flat_map { |place| straddling(place.id) }
      end

      # @param place [Place]
      # @return [Symbol, nil]
      def reach_of(place)
        min, max = Description.measures(place).values_at(:min, :max)
        return :whole if inside?(min) && inside?(max)

        low, high = @box.values_at(:min, :max)
        :part if Geometry::Vector::AXES.all? { |axis| min[axis] <= high[axis] + 1e-4 && max[axis] >= low[axis] - 1e-4 }
      end

      # @param id [String]
      # @return [Array<Place>]
      def straddling(id)
        place = @transaction.finder.by_id(id)
        return among(place.members) if place.group?
        return [] if place.facets.points.none? { |point| inside?(point) }

        @for_kernel ||= true if place.contents.facets.soft.any?
        place = @transaction.own_contents(place)
        @loose ||= place.contents.faces.any? && !place.contents.facets.closed?
        move(place.members.select { |member| Kinds.raw?(member.entity) })
        [place]
      end

      # @param places [Array<Place>] faces and edges of one collection
      # @return [Array<Place>] those with a vertex in the box
      def loose(places)
        frame = places.first.frame
        touched = places.select { |place| place.entity.vertices.any? { |vertex| caught?(vertex, frame) } }
        @loose ||= touched.any?
        touched.map { |place| @transaction.own(place) }.tap { |owned| move(owned) if owned.any? }
      end

      # @param vertex [Sketchup::Vertex]
      # @param frame [Geometry::Matrix]
      # @return [Boolean]
      def caught?(vertex, frame)
        inside?(frame.point(Units.millimetres(vertex.position)))
      end

      # @param places [Array<Place>] faces and edges of one collection
      # @return [void]
      def move(places)
        first = places.first
        frame = first.frame
        caught = places.flat_map { |place| place.entity.vertices }.uniq.select { |vertex| caught?(vertex, frame) }
        vertices = Vertices.new(caught, @matrix.within(frame))
        return @for_kernel = :refused unless vertices.clean?(@operation[:tilt])

        vertices.move(first.holder)
        @transaction.index.changed(first.entity.parent)
      end

      # The free ends of a dimension go along. Attached ones follow by themselves.
      # @param place [Place]
      # @return [void]
      def note(place)
        entity = place.entity
        return unless entity.is_a?(Sketchup::DimensionLinear)

        frame = place.frame
        start, finish = [entity.start, entity.end].map do |anchor, point|
          world = frame.point(Units.millimetres(point))
          Units.point(frame.inverse.point(@matrix.point(world))) if anchor.nil? && inside?(world)
        end
        entity = @transaction.own(place).entity if start || finish
        entity.start = start if start
        entity.end = finish if finish
      end
    end
  end
end
