# frozen_string_literal: true

module Sketchup
  # Anything that is drawn. The API ignores locks.
  class Drawingelement < Entity
    include StandIn::Placed

    flag :hidden

    def visible?
      !hidden?
    end

    def visible=(visible)
      self.hidden = !visible
    end

    def casts_shadows?
      !@record.no_shadow
    end

    def casts_shadows=(casts)
      @record.no_shadow = !casts
    end

    def receives_shadows?
      !@record.unshaded
    end

    def receives_shadows=(receives)
      @record.unshaded = !receives
    end

    def bounds
      return as_bounds(StandIn::Box.moved(@record.box, frame)) unless @record.respond_to?(:vertices)

      as_bounds(StandIn::Box.of(@record.vertices.map { |vertex| M.point(frame, vertex.position) }))
    end

    def erase!
      facade(@record.container).erase_entities(self)
    end

    def layer
      facade(@record.layer&.alive? ? @record.layer : @record.document.layers[0])
    end

    def layer=(layer)
      layer = model.layers[layer] || raise(ArgumentError, "Cannot find layer named #{layer}") if layer.is_a?(String)
      @record.layer = layer && record_of(layer, Layer)
    end

    def material
      facade(@record.material) if @record.material&.alive?
    end

    def material=(material)
      @record.material = paint_of(material)
    end

    private

    # A colour, or a name that no material has, makes a new material.
    def paint_of(value)
      return value && record_of(value, Material) if value.nil? || value.is_a?(Material)

      materials = @record.document.materials
      (value.is_a?(String) && materials.named(value)) || rgba_of(value).then do |rgba|
        name = materials.unique_name(value.is_a?(String) ? value : 'Material')
        StandIn::Material.new(@record.document, name).tap { |made| made.color = rgba }
      end
    end

    def connected
      found = ::Set.new(@record.vertices)
      queue = @record.vertices.dup
      while (vertex = queue.pop)
        around = vertex.edges + vertex.faces
        around.each do |element|
          next unless found.add?(element)

          queue.concat(element.vertices.select do |each|
                         found.add?(each)
                       end)
        end
      end
      StandIn::Stats.enumerated += found.size
      facades(found.grep(StandIn::Element))
    end
  end
end
