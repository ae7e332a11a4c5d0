# frozen_string_literal: true

# Timers, menus and message boxes.
module UI
  extend StandIn::Convert

  class << self
    def start_timer(seconds, repeat = false, &block)
      StandIn::Timers.start(float_of(seconds), repeat, block || raise(ArgumentError, 'a timer needs a block'))
    end

    def stop_timer(id)
      if id.is_a?(Integer)
        StandIn::Timers.stop(id)
      else
        raise(TypeError,
              "no implicit conversion from #{id.class} to integer")
      end
    end

    def menu(name = 'Extensions')
      Sketchup::Menu.allocate if %w[File Edit View Camera Draw Tools Window Extensions Plugins Help].include?(name)
    end

    # The user always agrees, and timers go on meanwhile.
    def messagebox(message, type = MB_OK)
      StandIn::App.messages << message.to_s
      StandIn::Timers.reenter
      type == MB_YESNO ? IDYES : IDOK
    end
  end

  # An action for a menu.
  class Command
    attr_accessor :tooltip, :status_bar_text

    def initialize(text, &action)
      @item = StandIn::App::MenuItem.new(text, action)
    end

    def set_validation_proc(&block)
      tap { @item.validation = block }
    end
  end
end

module Sketchup
  # A menu or a submenu.
  class Menu
    def add_item(title, &action)
      item = title.is_a?(UI::Command) ? title.instance_variable_get(:@item) : App::MenuItem.new(title, action)
      App.menu_items.push(item).size
    end

    def add_separator; end

    def add_submenu(_title)
      Menu.allocate
    end

    def set_validation_proc(item, &block)
      App.menu_items.fetch(item - 1).validation = block
      true
    end
  end
end
