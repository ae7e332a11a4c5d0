# frozen_string_literal: true

module StandIn
  # The UI thread's loop: timers, and commands on standard input.
  class Console
    def initialize(input, output)
      @input = input
      @output = output
      @output.sync = true
      @unread = String.new
      @scope = TOPLEVEL_BINDING.dup
    end

    def run
      while Timers.pending?
        sleep Timers.wait
        Timers.run_due
      end
      @output.puts 'ready'
      turn until @ended
      App.tell(App.observers, :onQuit)
    end

    private

    def turn
      read if @input.wait_readable(@frozen ? nil : Timers.wait)
      Timers.run_due unless @frozen || @ended
    end

    def read
      @unread << @input.readpartial(65_536)
      while (line = @unread.slice!(/\A.*\n/))
        obey(line.force_encoding(Encoding::UTF_8).strip)
      end
    rescue EOFError
      @ended = true
    end

    def obey(line)
      case line
      when 'freeze', 'thaw' then @frozen = line == 'freeze'
      when /\Auser / then @output.puts answer(line.delete_prefix('user '))
      else warn "The stand-in knows freeze, thaw and user, but not: #{line}" unless line.empty?
      end
    end

    def answer(code)
      JSON.generate(value: @scope.eval(JSON.parse(code), 'user'))
    rescue *Timers::SURVIVED => e
      JSON.generate(error: "#{e.class}: #{e.message.scrub} (#{e.backtrace&.first})")
    end
  end
end
