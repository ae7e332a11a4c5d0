# frozen_string_literal: true

module Sketchup
  # A scene.
  class Page < Entity
    text :name, :description

    { camera: :CAMERA, hidden_layers: :LAYER_VISIBILITY, section_planes: :SECTION_PLANES,
      rendering_options: :RENDERING_OPTIONS }.each do |name, flag|
      define_method("use_#{name}?") { @record.uses?(Object.const_get("PAGE_USE_#{flag}")) }
      define_method("use_#{name}=") do |use|
        bit = Object.const_get("PAGE_USE_#{flag}")
        @record.flags = use ? @record.flags | bit : @record.flags & ~bit
      end
    end

    def camera
      holding(Camera, :@state, @record.camera)
    end

    def update(flags = PAGE_USE_ALL)
      @record.capture(flags)
      true
    end

    def layers
      facades(@record.hidden_layers.to_a) if use_hidden_layers?
    end

    def set_visibility(layer, visible)
      tap do
        @record.hidden_layers = @record.hidden_layers.to_a.public_send(visible ? :- : :|, [record_of(layer, Layer)])
      end
    end

    def transition_time
      @record.transition_time || -1.0
    end

    def transition_time=(seconds)
      @record.transition_time = float_of(seconds)
    end
  end

  # A model's scenes. Two may have the same name.
  class Pages < Entity
    collection(&:pages)

    def add(name = nil, flags = PAGE_USE_ALL, index = size)
      page = StandIn::Page.new(@record)
      page.name = name ? text_of(name) : "Scene #{size + 1}"
      page.capture(flags)
      @record.pages.insert(index, page)
      @record.modified = true
      facade(@record.page = page)
    end

    def erase(page)
      !@record.pages.delete(record_of(page, Page)).nil?
    end

    def selected_page
      facade(@record.page) if @record.page&.alive?
    end

    def selected_page=(page)
      record_of(page, Page).show
    end
  end
end
