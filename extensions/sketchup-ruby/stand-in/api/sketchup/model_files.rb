# frozen_string_literal: true

module Sketchup
  # A document and its files.
  class Model
    def path
      @record.path.dup
    end

    def title
      File.basename(path, '.*')
    end

    # This changes with each save.
    def guid
      @record.guid
    end

    def modified?
      @record.modified == true
    end

    # This binds the document to the path.
    def save(target = '', _version = nil)
      target = path if text_of(target).empty?
      raise ArgumentError, 'Model must be saved with a path first' if target.empty?

      @record.tell(:onPreSaveModel)
      @record.guid = nil
      return false unless written(target)

      @record.path = target
      @record.modified = false
      %i[onSaveModel onPostSaveModel].each { |event| @record.tell(event) }
      true
    end

    def save_copy(target, _version = nil)
      raise 'Model must be saved before copying' if path.empty?

      written(text_of(target))
    end

    def export(target, options = false)
      StandIn::Timers.reenter
      StandIn::Exporter.new(@record, options.is_a?(Hash) ? options : { show_summary: options }).write(text_of(target))
    end

    # Windows always has a model, so there this is File > New.
    def close(ignore_changes = false)
      raise StandIn::Crash, 'SketchUp would now ask whether to save the changes' if modified? && !ignore_changes

      App.mac? ? App.close(@record) : App.show(StandIn::Document.new, :onNewModel)
      nil
    end

    private

    def written(target)
      StandIn::Timers.reenter
      StandIn::Archive.write(@record, target)
    end
  end
end
