# frozen_string_literal: true

require_relative '../bridge/slices'
require_relative '../model/cursor'
require_relative '../model/description'
require_relative '../model/exact'
require_relative '../model/finder'

module Cadrelay
  module Methods
    # The reads. Each goes on over as many ticks as it needs, and starts again if the user edits meanwhile.
    class Reading
      # @param document [Document]
      # @param params [Hash]
      def initialize(document, params)
        @document = document
        @params = params
        @finder = Finder.new(document)
      end

      # @return [Bridge::Slices]
      def list
        indexed(:list) do
          found = []
          rows = Cursor.new(*first_level, @params[:cursor], @params[:deep])
          step = lambda do
            place, mark = rows.advance
            found << [Description.of(place), mark] if place && wanted?(place)
            place && found.length <= @params[:limit]
          end
          sliced(:list, step) { page(found) }
        end
      end

      # @return [Bridge::Slices]
      def selection
        path = @document.model.active_path || []
        each_of(:selection, @document.model.selection.to_a) do |entity|
          Description.of(Place.new(@document, [*path, entity]))
        end
      end

      # @return [Bridge::Slices]
      def measure
        indexed(:measure) { each_of(:measure, @params[:targets]) { |ref| Description.of(@finder.fetch(ref)) } }
      end

      # @return [Bridge::Slices]
      def geometry
        indexed(:geometry) do
          targets = @params[:targets]
          todo = (targets ? @finder.outermost(targets.map { |ref| @finder.fetch(ref) }) : @finder.top).reverse
          items = []
          step = -> { (place = todo.pop) && (items << item(place, todo)) }
          sliced(:geometry, step) { { items: items.compact } }
        end
      end

      private

      # @param name [Symbol] the read to start again
      # @param step [Proc]
      # @return [Bridge::Slices]
      def sliced(name, step)
        revision = @document.revision
        unchanged = lambda do
          raise Refusal.new(:wrong_document, 'The model was closed while it was being read.') if @document.released

          @document.revision == revision
        end
        Bridge::Slices.new(-> { unchanged.call && step.call }) do
          result = unchanged.call ? yield : public_send(name)
          result.is_a?(Hash) ? result.merge(document: @document.info) : result
        end
      end

      # @param name [Symbol]
      # @return [Bridge::Slices]
      def indexed(name, &block)
        sliced(name, -> { @document.index.advance }, &block)
      end

      # @param name [Symbol]
      # @param items [Array]
      # @return [Bridge::Slices]
      def each_of(name, items)
        entities = []
        step = -> { entities.length < items.length && (entities << yield(items[entities.length])) }
        sliced(name, step) { { entities: entities } }
      end

      # @return [Array(Place, Array<Sketchup::Entity>)] the holder, if any, and what it holds
      def first_level
        parent = @params[:parent] && @finder.fetch(@params[:parent])
        [parent || Place.new(@document, []), parent ? parent.members.map(&:entity) : @document.index.top]
      end

      # @param place [Place]
      # @return [Boolean]
      def wanted?(place)
        entity = place.entity
        name, kind, tag, material = @params.values_at(:name, :kind, :tag, :material)
        (!name || Kinds.name_of(entity).downcase.include?(name.downcase)) &&
          (!tag || entity.layer.display_name.casecmp?(tag)) &&
          (!material || entity.material&.display_name&.casecmp?(material)) &&
          (!kind || kind?(place, kind))
      end

      # @param place [Place]
      # @param kind [String]
      # @return [Boolean]
      def kind?(place, kind)
        return place.entity.is_a?(Sketchup::ComponentInstance) if kind == 'instance'

        Description.measures(place)[:kind] == kind
      end

      # @param found [Array<Array(Hash, String)>] up to one more than was asked for, each with its cursor
      # @return [Hash]
      def page(found)
        limit = @params[:limit]
        { total: @document.index.total, entities: found.first(limit).map(&:first), next: found.dig(limit, 1) }.compact
      end

      # @param place [Place]
      # @param todo [Array<Place>] takes a group's members
      # @return [Hash, nil]
      def item(place, todo)
        entity = Description.of(place)
        return { entity: entity } unless place.instance? || Kinds.raw?(place.entity)

        entity[:material] ||= Description.material_of(place.path.reverse.filter_map(&:material).first)
        return { entity: entity.compact }.tap { todo.concat(place.members.reverse) } if place.group?
        return nil if place.contents.facets.points.empty?

        { entity: entity.compact,
          shape: (Exact.shape(place) if @params[:form] == 'exact') || place.contents.mesh(place.inner_frame) }
      end
    end
  end
end
