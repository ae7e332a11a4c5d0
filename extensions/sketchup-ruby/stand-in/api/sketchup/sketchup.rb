# frozen_string_literal: true

# The application.
module Sketchup
  V = StandIn::V
  M = StandIn::M
  App = StandIn::App
  Facade = StandIn::Facade
  private_constant :V, :M, :App, :Facade

  extend StandIn::Convert

  class << self
    def active_model
      facade(App.document)
    end

    def app_name
      is_pro? ? 'SketchUp Pro' : 'SketchUp'
    end

    def version
      "#{StandIn::VERSION.to_i % 100}.0.0"
    end

    def version_number
      (StandIn::VERSION.to_i % 100) * 100_000_000
    end

    def is_pro?
      StandIn.pro
    end

    def platform
      StandIn.platform
    end

    def get_locale
      'en-US'
    end

    def temp_dir
      Dir.tmpdir
    end

    def status_text=(text)
      text_of(text)
    end

    def format_length(inches, precision = nil)
      units = App.document.options['UnitsOptions']
      unit, suffix = [[:inch, '"'], [:feet, "'"], [:mm, ' mm'], [:cm, ' cm'], [:m, ' m'],
                      [:yard, ' yd']][units['LengthUnit']]
      format("%.#{precision || units['LengthPrecision']}f%s", float_of(inches).public_send("to_#{unit}"), suffix)
    end

    def undo
      App.document&.journal&.undo
      nil
    end

    def redo
      App.document&.journal&.redo
      nil
    end

    def file_new
      refuse_prompt
      App.show(StandIn::Document.new, :onNewModel)
      self
    end

    def open_file(path, with_status: false)
      document = StandIn::Archive.read(text_of(path)) or return false
      refuse_prompt
      document.path = path
      App.show(document, :onOpenModel)
      return true unless with_status

      StandIn::Archive.newer?(path) ? Model::LOAD_STATUS_SUCCESS_MORE_RECENT : Model::LOAD_STATUS_SUCCESS
    end

    def add_observer(observer)
      App.observers << observer unless App.observers.include?(observer)
      true
    end

    def remove_observer(observer)
      !App.observers.delete(observer).nil?
    end

    def read_default(section, key, default = nil)
      App.defaults.key?([section, key]) ? StandIn::Values.read(App.defaults[[section, key]]) : default
    end

    def write_default(section, key, value)
      App.defaults[[text_of(section), text_of(key)]] = StandIn::Values.store(value)
      true
    end

    def register_extension(extension, load_on_start = false)
      App.extensions << extension
      extension.check if load_on_start
      true
    end

    def require(path)
      Kernel.require(File.expand_path(path, App.plugins))
    end

    private

    def refuse_prompt
      raise StandIn::Crash, 'SketchUp would now ask whether to save the changes' if App.document&.modified && !App.mac?
    end
  end

  # Observers need define only the callbacks that they want.
  %i[AppObserver ModelObserver].each { |name| const_set(name, Class.new) }
end
