# frozen_string_literal: true

module StandIn
  # Makes groups of what is drawn already, and takes them apart. Both change persistent ids.
  module Grouping
    module_function

    # The group's origin is the lowest corner of what it holds.
    def group(container, elements)
      instances, loose = elements.partition { |element| element.is_a?(Instance) }
      loose |= loose.grep(Face).flat_map(&:edges)
      corner = Box.around(elements.map(&:box))&.first || V::ZERO
      inwards = M.translation(V.scale(corner, -1))
      Instance.group(container, M.translation(corner)).tap do |group|
        Copier.new(group.contents, inwards).copy(loose)
        instances.each { |instance| rehouse(instance, group.contents, inwards) }
        edges, others = loose.partition { |element| element.is_a?(Edge) }
        others.each(&:erase)
        edges.each { |edge| edge.erase if edge.faces.empty? }
      end
    end

    def rehouse(instance, container, matrix)
      instance.container.delete(instance)
      instance.container = container
      instance.pid = container.document.register(instance)
      instance.glued_to = nil
      instance.transform(matrix)
      container.add(instance)
    end

    def explode(instance)
      target = instance.container
      merge = instance.box && target.near(instance.box, Edge).any?
      made = Copier.new(target, instance.matrix, merge: merge).copy(instance.contents.to_a)
      made.each { |element| element.material ||= instance.material unless element.is_a?(Edge) }
      instance.erase
      made
    end
  end
end
