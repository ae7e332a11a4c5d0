# frozen_string_literal: true

# A strict stand-in for SketchUp's Ruby API. All that is not the vendor's is inside this module, and these methods are
# what tests may do to it.
module StandIn
  # Raised where SketchUp itself would crash, or would wait for a person.
  class Crash < ScriptError; end

  # The oldest SketchUp that has this Ruby.
  VERSION = RUBY_VERSION.start_with?('2.') ? 2021.0 : 2024.0

  class << self
    attr_accessor :pro, :solid_tools_fail, :platform, :glue_follows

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
