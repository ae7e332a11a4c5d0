# frozen_string_literal: true

module Cadrelay
  module Geometry
    # SketchUp counts a closed shell as a solid even where some of its faces are reversed. This finds those faces.
    module Winding
      module_function

      # @param faces [Array<Array<Array<Integer>>>] each face's loops
      # @return [Array<Integer>] the faces that run against most of their shell; none unless every edge has two faces
      def reversed(faces)
        links = links_of(faces)
        return [] if links.nil? || links.flatten(1).none?(&:last)

        turned = []
        faces.each_index.flat_map do |seed|
          turned[seed].nil? ? shell_of(seed, links, turned).partition { |face| turned[face] }.min_by(&:length) : []
        end
      end

      # @param faces [Array<Array<Array<Integer>>>]
      # @return [Array<Array<Array(Integer, Boolean)>>, nil] each face's neighbours, and whether each runs against it
      def links_of(faces)
        uses = Hash.new { |known, edge| known[edge] = [] }
        faces.each_with_index do |loops, face|
          loops.each { |loop| loop.zip(loop.rotate) { |ends| uses[ends.minmax] << [face, ends.first] } }
        end
        return nil unless uses.each_value.all? { |pair| pair.length == 2 }

        uses.each_value.with_object(faces.map { [] }) do |((one, from), (other, also_from)), links|
          links[one] << [other, from == also_from]
          links[other] << [one, from == also_from]
        end
      end

      # @param seed [Integer]
      # @param links [Array<Array<Array(Integer, Boolean)>>]
      # @param turned [Array<Boolean, nil>] takes, for each face reached, whether it runs against the seed
      # @return [Array<Integer>] the faces joined to the seed
      def shell_of(seed, links, turned)
        turned[seed] = false
        shell = [seed]
        shell.each do |face|
          links[face].each do |other, against|
            next unless turned[other].nil?

            turned[other] = turned[face] ^ against
            shell << other
          end
        end
      end
    end
  end
end
