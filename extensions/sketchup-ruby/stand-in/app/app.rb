# frozen_string_literal: true

module StandIn
  # The running application: its documents, observers, menus and settings.
  module App
    MenuItem = Struct.new(:text, :action, :validation) do
      def state
        validation&.call.to_i
      end
    end

    @documents = []
    @observers = []
    @menu_items = []
    @messages = []
    @defaults = {}
    @extensions = []
    @loaded_files = []

    class << self
      attr_reader :documents, :observers, :menu_items, :messages, :defaults, :extensions, :loaded_files
      attr_accessor :plugins

      def document
        documents.last
      end

      def mac?
        StandIn.platform == :platform_osx
      end

      # A Mac opens another window. Windows puts the new document into the same Model object.
      def show(fresh, event)
        replace(document, fresh) if document && !mac?
        documents << fresh
        tell(observers, event, Facade.of(fresh))
      end

      def close(old)
        documents.delete(old)
        old.tell(:onDeleteModel)
        old.closed = true
        tell(observers, :onActivateModel, Facade.of(document)) if document
      end

      def tell(listeners, event, *arguments)
        listeners.dup.each do |listener|
          Guard.outside { survive { listener.public_send(event, *arguments) } } if listener.respond_to?(event)
        end
      end

      def survive
        yield
      rescue *Timers::SURVIVED => e
        warn "Ruby console: #{e.full_message(highlight: false)}"
      end

      private

      # The old document's observers go with it.
      def replace(old, fresh)
        documents.delete(old)
        old.tell(:onDeleteModel)
        old.closed = true
        fresh.facade = Facade.of(old)
        fresh.facade.instance_variable_set(:@record, fresh)
      end
    end
  end
end
