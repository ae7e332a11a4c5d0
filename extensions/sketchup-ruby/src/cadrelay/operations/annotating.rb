# frozen_string_literal: true

require_relative '../model/place'

module Cadrelay
  module Operations
    # Dimensions, text and section planes, at the top level.
    module Annotating
      module_function

      # @param transaction [Transaction]
      # @param operation [Hash]
      # @return [Array<Place>]
      def dimension(transaction, operation)
        target = operation[:target] && transaction.one(operation[:target])
        ends = operation.values_at(:from, :to).map { |point| target ? anchor(target, point) : Units.point(point) }
        made = transaction.document.model.entities.add_dimension_linear(*ends, Units.vector(operation[:offset]))
        made.text = operation[:text] if operation[:text]
        [transaction.adopt(made, operation[:naming])]
      end

      # @param place [Place]
      # @param point [Array<Numeric>]
      # @return [Array(Object, Geom::Point3d)] a loose edge or the path to one, and its corner, to attach to
      def anchor(place, point)
        found = corner(place, point)
        unless found
          raise Refusal.new(:failed,
                            "#{place.label} has no corner at #{point} mm. Leave out id for a free dimension.")
        end

        [found.one? ? found.first : Sketchup::InstancePath.new(found), Units.point(point)]
      end

      # @param place [Place]
      # @param point [Array<Numeric>]
      # @return [Array<Sketchup::Entity>, nil] the path to an edge that ends there
      def corner(place, point)
        frame = place.inner_frame
        edges = place.entity.is_a?(Sketchup::Face) ? place.entity.edges : place.contents.entities.grep(Sketchup::Edge)
        edge = edges.find do |each|
          each.vertices.any? do |vertex|
            Geometry::Vector.distance(frame.point(Units.millimetres(vertex.position)), point) < 0.01
          end
        end
        return (place.instance? ? place.child(edge) : place.beside(edge)).path if edge

        place.members.select(&:instance?).lazy.filter_map { |member| corner(member, point) }.first
      end

      # (see #dimension)
      def note(transaction, operation)
        leader = operation[:leader] ? [Units.vector(operation[:leader])] : []
        made = transaction.document.model.entities.add_text(operation[:text], Units.point(operation[:at]), *leader)
        [transaction.adopt(made, operation[:naming])]
      end

      # SketchUp cuts away what lies behind a section plane's normal, and the wire what lies before it.
      # (see #dimension)
      def section_plane(transaction, operation)
        origin, normal = operation[:plane].values_at(:origin, :normal)
        plane = [Units.point(origin), Geom::Vector3d.new(*Geometry::Vector.scale(Geometry::Vector.unit(normal), -1))]
        made = transaction.document.model.entities.add_section_plane(plane)
        raise Refusal.new(:failed, 'SketchUp could not make the section plane.') unless made

        made.activate
        [transaction.adopt(made, operation[:naming])]
      end
    end
  end
end
