# frozen_string_literal: true

module Sketchup
  # Adds geometry in bulk: vertices weld, nothing splits, and faces follow the order of their points.
  class EntitiesBuilder
    include StandIn::Placed
    private_class_method :new

    def valid?
      !@part.nil?
    end

    def entities
      facade(@record)
    end

    def vertex_at(position)
      facade(bulk.find(stored_point(position)))
    end

    def add_edge(*points)
      facade(bulk.edge(*list_of(points).map { |point| stored_point(point) })) or raise ArgumentError, 'points are equal'
    end

    def add_edges(*points)
      list_of(points).each_cons(2).map { |from, to| facade(bulk.edge(stored_point(from), stored_point(to))) }
    end

    def add_face(*outline, holes: [])
      rings = [list_of(outline), *holes].map { |ring| StandIn::Outline.check(ring.map { |point| stored_point(point) }) }
      StandIn::Outline.check_flat(rings.flatten(1), StandIn::Plane.through(rings[0]))
      facade(bulk.face(rings))
    end

    private

    def frame
      @record.frame
    end

    def bulk
      @part or raise 'the builder is not valid outside its block'
    end
  end
end
