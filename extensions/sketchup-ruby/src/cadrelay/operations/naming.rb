# frozen_string_literal: true

require_relative '../refusal'

module Cadrelay
  # Keeps the names that cadrelay gives unique.
  class Naming
    # @param finder [Finder]
    def initialize(finder)
      @finder = finder
      @numbers = Hash.new(1)
    end

    # @param naming [Hash, nil]
    # @return [Place, nil] what the new entity is to replace
    def replaced(naming)
      @finder.fetch(naming[:name]) if naming && naming[:taken] == 'replace' && taken?(naming[:name])
    end

    # @param naming [Hash, nil]
    # @return [String]
    def name_for(naming)
      return '' unless naming

      stem = naming[:name]
      refuse_taken(stem, 'Choose another, or say replace: true.') if naming[:taken] == 'refuse'
      return stem unless naming[:taken] == 'number' && taken?(stem)

      name = nil
      name = "#{stem}_#{@numbers[stem] += 1}" while name.nil? || taken?(name)
      name
    end

    # @param name [String]
    # @param advice [String]
    # @param except [Place, nil]
    # @return [void]
    def refuse_taken(name, advice, except = nil)
      other = @finder.by_name(name).find { |place| place.entity != except&.entity }
      raise Refusal.new(:name_taken, "The name \"#{name}\" is in use by #{other.id}. #{advice}") if other
    end

    private

    # @param name [String]
    # @return [Boolean]
    def taken?(name)
      @finder.by_name(name).any?
    end
  end
end
