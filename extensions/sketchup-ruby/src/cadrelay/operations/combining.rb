# frozen_string_literal: true

require_relative 'arranging'
require_relative 'opening'
require_relative 'redrawing'

module Cadrelay
  module Operations
    # Booleans by Solid Tools, on copies. Whatever they cannot do, or get wrong, is left to the kernel.
    module Combining
      # The kernel takes any number in one go.
      MAX_TOOLS = 8

      module_function

      # @param transaction [Transaction]
      # @param operation [Hash]
      # @return [Array<Place>]
      def boolean(transaction, operation)
        target = transaction.one(operation[:target])
        tools = transaction.outermost(operation[:tools])
        transaction.decline if tools.any? { |tool| tool.path == target.path }
        loose = operation[:operation] == 'difference' && Opening.possible?(target)
        changed = if loose
                    Opening.cut(transaction, target, tools,
                                operation)
                  else
                    of_solids(transaction, target, tools, operation)
                  end
        tools.each { |tool| Arranging.erase_with_edges(transaction, tool) } unless operation[:keep_tools]
        [changed]
      end

      # @param transaction [Transaction]
      # @param target [Place]
      # @param tools [Array<Place>]
      # @param operation [Hash]
      # @return [Place]
      def of_solids(transaction, target, tools, operation)
        plain = [target, *tools].all? do |place|
          place.instance? && !place.group? && place.contents.facets.closed? && !Exact.held?(place)
        end
        transaction.decline unless plain && tools.length <= MAX_TOOLS && Sketchup.is_pro?
        entities = transaction.document.model.entities
        facets = tools.reduce(target.facets) do |sofar, tool|
          checked(entities, operation[:operation], sofar, tool.facets) || transaction.decline
        end
        Redrawing.new(transaction, target, operation[:all_instances]).redraw(facets, nil)
      end

      # Solid Tools have been seen to give the wrong piece, so two results must account for the whole volume.
      # Volumes cannot tell two equal halves apart.
      # @param entities [Sketchup::Entities]
      # @param kind [String]
      # @param target [Geometry::Facets]
      # @param tool [Geometry::Facets]
      # @return [Geometry::Facets, nil]
      def checked(entities, kind, target, tool)
        result = run(entities, kind, target, tool)
        other = result && run(entities, kind == 'difference' ? 'intersection' : 'difference', target, tool)
        return nil unless other

        whole = target.signed_volume
        expected = kind == 'union' ? other.signed_volume + tool.signed_volume : whole - other.signed_volume
        same = ->(volume) { (volume - expected).abs < 1e-6 * whole }
        result if same.call(result.signed_volume) && [whole, other.signed_volume].none?(&same)
      end

      # (see #checked)
      def run(entities, kind, target, tool)
        first, second = [target, tool].map do |facets|
          entities.add_group.tap { |group| Writer.new(group.entities, facets).draw }
        end
        # The receiver of `subtract` is the cutter. On success both operands are erased.
        result = { 'union' => -> { first.union(second) }, 'intersection' => -> { first.intersect(second) },
                   'difference' => -> { second.subtract(first) } }.fetch(kind).call
        facets = result && Reader.new(result.entities.to_a).facets.mapped(Units.matrix(result.transformation))
        [first, second, result].compact.select(&:valid?).each(&:erase!)
        facets if facets&.closed? && facets.signed_volume.positive?
      end
    end
  end
end
