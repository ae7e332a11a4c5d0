# frozen_string_literal: true

# A strict stand-in for SketchUp's Ruby API. All that is not the vendor's is inside this module, and these methods are
# what tests may do to it.
module StandIn
  # Raised where SketchUp itself would crash, or would wait for a person.
  class Crash < ScriptError; end

  # The oldest SketchUp that has this Ruby.
  VERSION = RUBY_VERSION.start_with?('2.') ? 2021.0 : 2024.0

  class << self
    # @return [Boolean] whether the licence has Solid Tools and all exporters
    attr_accessor :pro
    # @return [Boolean, :wrong_piece] whether Solid Tools give nil, or `subtract` gives the overlap
    attr_accessor :solid_tools_fail
    # @return [:platform_win, :platform_osx]
    attr_accessor :platform
    # @return [Boolean] whether a face that the API moves takes its glued instances along
    attr_accessor :glue_follows
    # @return [Boolean] whether `Entities#add_face` aborts the open operation and gives nil
    attr_accessor :add_face_aborts

    # Windows reports a new model even when the user cancels File > New.
    def cancel_file_new
      App.tell(App.observers, :onNewModel, Sketchup.active_model)
      nil
    end

    # Chooses the first menu item with this text.
    def click(text)
      item = App.menu_items.find { |each| each.text == text }
      raise ArgumentError, "No menu item is called #{text}; there are #{App.menu_items.map(&:text)}" unless item
      raise ArgumentError, "The menu item #{text} is greyed out" if item.state.anybits?(MF_GRAYED | MF_DISABLED)

      item.action.call
      nil
    end

    # @return [Hash{String => Boolean}] each menu item's text, and whether it is ticked
    def menu
      App.menu_items.to_h { |item| [item.text, item.state.anybits?(MF_CHECKED)] }
    end

    # @return [Array<String>] the texts of the message boxes so far
    def messages
      App.messages
    end

    def close_all_models
      App.close(App.document) while App.document
    end

    # @return [Array<String>] oldest first
    def undo_names
      App.document.journal.done.map(&:name)
    end

    def stats
      Stats.to_h
    end

    def reset_stats
      Stats.reset
    end
  end

  self.pro = true
  self.platform = :platform_win
end
