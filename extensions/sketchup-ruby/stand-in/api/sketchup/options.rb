# frozen_string_literal: true

module Sketchup
  # A model's sets of options.
  class OptionsManager
    def [](name)
      Facade.part(@record, OptionsProvider, name) if @record.options.key?(name)
    end

    def keys
      @record.options.keys
    end
  end

  # One set of options.
  class OptionsProvider
    def [](key)
      @record.options[@part][key]
    end

    def []=(key, value)
      @record.options[@part][key] = value if keys.include?(key)
    end

    def keys
      @record.options[@part].keys
    end
  end

  # How the model is drawn.
  class RenderingOptions < Entity
    def [](key)
      @record.rendering[key]
    end

    def []=(key, value)
      raise StandIn::Crash, "RenderMode #{value} can crash" if key == 'RenderMode' && ![0, 1, 2, 3, 5].include?(value)
      raise ArgumentError, "Invalid rendering option #{key}" if StandIn::VERSION >= 2024 && !keys.include?(key)

      @record.rendering[key] = value if keys.include?(key)
    end

    def keys
      @record.rendering.keys
    end
  end
end
