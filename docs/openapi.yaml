openapi: 3.1.0
info:
  title: tracedeck
  version: 0.1.0
  license: { name: MIT, identifier: MIT }
  description: |
    What `tracedeck serve` answers. api.md, beside this file, is the guide.

    Later releases keep every route, parameter and member, and may add more. What is unknown is `null`.
    A GET route takes HEAD too, and no body. A parameter that a route does not know is ignored.
    Any parameter comes at most once, and is UTF-8 without NUL. The lengths of parameters are in bytes.
servers:
  - url: http://127.0.0.1:8420
security: [{}, { guest: [] }, { guestLink: [] }, { owner: [] }]

paths:
  /api/traces:
    get:
      operationId: listTraces
      summary: The traces that are served
      responses:
        200:
          description: The list.
          content:
            application/json:
              schema:
                type: object
                required: [traces]
                properties:
                  traces: { type: array, items: { $ref: '#/components/schemas/Trace' } }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }
    post:
      operationId: openArchive
      summary: Open the archive in the body
      security: [{ owner: [] }]
      parameters:
        - name: name
          in: query
          required: true
          description: The archive's file name, without a folder.
          schema: { type: string, minLength: 1, maxLength: 200 }
          example: my-trace.tar.xz
      requestBody:
        required: true
        description: A tar or zip archive of a trace.
        x-max-bytes: 68719476736
        content:
          application/octet-stream: {}
      responses:
        202:
          description: Unpacking has begun.
          content:
            application/json: { schema: { $ref: '#/components/schemas/Trace' } }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}:
    parameters: [{ $ref: '#/components/parameters/id' }]
    get:
      operationId: getTrace
      summary: One trace, in full
      responses:
        200:
          description: The trace, as far as it is indexed.
          content:
            application/json: { schema: { $ref: '#/components/schemas/FullTrace' } }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/events:
    parameters: [{ $ref: '#/components/parameters/id' }]
    get:
      operationId: listEvents
      summary: A page of the events that match a filter
      description: |
        Give at most one of `from`, `at` and `offset`. Events are served as soon as they are indexed.
        A scan stops when its client hangs up, and the next request for that filter carries it on.
      parameters:
        - $ref: '#/components/parameters/filter'
        - $ref: '#/components/parameters/from'
        - name: at
          in: query
          description: Start at this time.
          schema: { $ref: '#/components/schemas/GivenTime' }
        - name: offset
          in: query
          description: Start at the Nth match, from 0.
          schema: { $ref: '#/components/schemas/GivenRank' }
        - name: limit
          in: query
          schema: { type: integer, minimum: 0, maximum: 10000, default: 200 }
        - name: summary
          in: query
          description: 1 adds `summary` to each event.
          schema: { type: integer, enum: [0, 1], default: 0 }
        - $ref: '#/components/parameters/wait'
      responses:
        200:
          description: The page.
          content:
            application/json: { schema: { $ref: '#/components/schemas/Page' } }
        202:
          description: With `wait=0`, the page was not found within about 0.1 s. It has no events; ask again.
          content:
            application/json: { schema: { $ref: '#/components/schemas/Page' } }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/events.csv:
    parameters: [{ $ref: '#/components/parameters/id' }]
    get:
      operationId: downloadEvents
      summary: All the events that match, streamed
      parameters:
        - $ref: '#/components/parameters/filter'
        - $ref: '#/components/parameters/begin'
        - $ref: '#/components/parameters/end'
      responses:
        200:
          description: What `tracedeck events --format csv` prints.
          content: { text/csv: {} }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/events/{rank}:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/rank' }]
    get:
      operationId: getEvent
      summary: One event, explained
      responses:
        200:
          description: The event.
          content:
            application/json: { schema: { $ref: '#/components/schemas/ExplainedEvent' } }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/events/{rank}/source:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/rank' }]
    get:
      operationId: getSource
      summary: The line that emitted an event, and its file
      parameters:
        - name: part
          in: query
          description: The kernel's line or the program's; by default the first that the event has.
          schema: { type: string, enum: [kernel, user] }
        - name: candidate
          in: query
          description: Which of several places; 0 is the likeliest.
          schema: { type: integer, minimum: 0, maximum: 100000, default: 0 }
        - $ref: '#/components/parameters/wait'
      responses:
        200:
          description: What `tracedeck source --format json` prints.
          content:
            application/json: { schema: { $ref: '#/components/schemas/Source' } }
        202:
          description: With `wait=0`, the source is still being scanned; ask again.
          content:
            application/json:
              schema:
                type: object
                required: [state, progress, message]
                properties:
                  state: { const: scanning }
                  progress: { $ref: '#/components/schemas/Share' }
                  message: { type: string }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/views:
    parameters: [{ $ref: '#/components/parameters/id' }]
    get:
      operationId: listViews
      summary: The views at hand for a trace, broken ones too
      responses:
        200:
          description: The list.
          content:
            application/json:
              schema:
                type: object
                required: [views]
                properties:
                  views: { type: array, items: { $ref: '#/components/schemas/View' } }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/events/{rank}/views/{view}.svg:
    parameters:
      - $ref: '#/components/parameters/id'
      - $ref: '#/components/parameters/rank'
      - $ref: '#/components/parameters/view'
    get:
      operationId: getPicture
      summary: A view's picture of an event that it matches
      parameters:
        - name: theme
          in: query
          description: Fixes the colours, which otherwise follow the reader's.
          schema: { type: string, enum: [light, dark] }
      responses:
        200:
          description: The picture.
          content: { image/svg+xml: {} }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/events/{rank}/views/{view}.xml:
    parameters:
      - $ref: '#/components/parameters/id'
      - $ref: '#/components/parameters/rank'
      - $ref: '#/components/parameters/view'
    get:
      operationId: getViewData
      summary: The `$data` that the picture is drawn from
      responses:
        200:
          description: The document that views.md describes.
          content: { application/xml: {} }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/lanes:
    parameters: [{ $ref: '#/components/parameters/id' }]
    get:
      operationId: listLanes
      summary: The timeline's lanes
      responses:
        200:
          description: The lanes that lanes.md describes. A trace without a clock has none.
          content:
            application/json: { schema: { $ref: '#/components/schemas/Lanes' } }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/timeline:
    parameters: [{ $ref: '#/components/parameters/id' }]
    get:
      operationId: drawLanes
      summary: What some lanes show in a span of time
      description: |
        The span is widened to buckets of a power of two of nanoseconds, one to two pixels wide, so that panning
        does not shimmer. What lasts a bucket or longer is placed exactly; something shorter may be counted in the
        next bucket. Ticks are always exact. The span must be shorter than 146 years.
      parameters:
        - $ref: '#/components/parameters/begin'
        - $ref: '#/components/parameters/end'
        - name: width
          in: query
          description: In pixels.
          schema: { type: integer, minimum: 1, maximum: 8192, default: 1000 }
        - name: lanes
          in: query
          description: Their IDs, with commas between; by default `all` and the CPUs.
          explode: false
          schema: { type: array, maxItems: 200, items: { type: string } }
        - $ref: '#/components/parameters/filter'
        - name: arrows
          in: query
          description: 1 fills `arrows`.
          schema: { type: integer, enum: [0, 1], default: 0 }
      responses:
        200:
          description: The lanes, in the order in which they were asked for.
          content:
            application/json: { schema: { $ref: '#/components/schemas/Timeline' } }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/timeline/point:
    parameters: [{ $ref: '#/components/parameters/id' }]
    get:
      operationId: getPoint
      summary: What lies at one point of a lane
      parameters:
        - name: lane
          in: query
          required: true
          schema: { $ref: '#/components/schemas/GivenText' }
          example: c0
        - name: time
          in: query
          required: true
          schema: { $ref: '#/components/schemas/GivenTime' }
          example: +300ms
        - name: row
          in: query
          description: A stack's depth.
          schema: { type: integer, minimum: 0, maximum: 1000, default: 0 }
        - name: slack
          in: query
          description: Nanoseconds within which the nearest event, or the longest brief activity, is picked.
          schema: { type: integer, minimum: 0, maximum: 4611686018427387903, default: 0 }
        - name: step
          in: query
          description: The item after or before the one at that time.
          schema: { type: string, enum: [next, previous] }
      responses:
        200:
          description: "`point` is `null` if nothing is there."
          content:
            application/json:
              schema:
                type: object
                required: [point]
                properties:
                  point: { oneOf: [{ $ref: '#/components/schemas/Point' }, { type: 'null' }] }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/reports:
    parameters: [{ $ref: '#/components/parameters/id' }]
    get:
      operationId: listReports
      summary: The kinds of report
      responses:
        200:
          description: The list.
          content:
            application/json:
              schema:
                type: object
                required: [reports, complete]
                properties:
                  reports:
                    type: array
                    items:
                      type: object
                      required: [kind, by, lacks]
                      properties:
                        kind: { type: string }
                        by: { type: array, items: { type: string }, description: Its choices of rows. }
                        lacks: { type: [string, 'null'], description: The events that this trace would need. }
                  complete: { $ref: '#/components/schemas/Complete' }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/reports/{kind}:
    parameters: &report
      - $ref: '#/components/parameters/id'
      - name: kind
        in: path
        required: true
        schema:
          type: string
          enum: [events, cpu, syscalls, irq, wakeup, latency, blocking, critical-path, ipc, profile, memory, files]
      - name: tid
        in: query
        description: Only this thread. `critical-path` needs it.
        schema: { type: integer, minimum: 0, maximum: 4294967295 }
      - $ref: '#/components/parameters/begin'
      - $ref: '#/components/parameters/end'
      - name: by
        in: query
        description: One of the kind's choices of rows.
        schema: { $ref: '#/components/schemas/GivenText' }
      - name: sort
        in: query
        description: A member. Amounts go from the largest down, all else goes up, and what is unknown comes last.
        schema: { $ref: '#/components/schemas/GivenText' }
      - name: reverse
        in: query
        schema: { type: integer, enum: [0, 1], default: 0 }
      - name: limit
        in: query
        schema: { type: integer, minimum: 1, maximum: 100000, default: 1000 }
      - name: start
        in: query
        description: For `latency`, the events that start a case.
        schema: { $ref: '#/components/schemas/GivenFilter' }
      - name: stop
        in: query
        description: For `latency`, the events that end one.
        schema: { $ref: '#/components/schemas/GivenFilter' }
      - name: key
        in: query
        description: For `latency`, the fields that join the two.
        schema: { $ref: '#/components/schemas/GivenText' }
      - name: stop_key
        in: query
        description: For `latency`, the same fields as a stop names them.
        schema: { $ref: '#/components/schemas/GivenText' }
      - name: from
        in: query
        description: For `profile`, what it is made from.
        schema: { type: string, enum: [calls, samples] }
      - name: width
        in: query
        description: For `critical-path`, segments shorter than this part of the span are joined.
        schema: { type: integer, minimum: 1, maximum: 65536, default: 4096 }
      - $ref: '#/components/parameters/wait'
    get:
      operationId: getReport
      summary: A report
      description: The status is 422 if the trace lacks the report's events.
      responses:
        200:
          description: The rows.
          content:
            application/json: { schema: { $ref: '#/components/schemas/Report' } }
        202: &reportUnderWay
          description: With `wait=0`, the report was not made within about 0.1 s. Ask again within 2 s, or it stops.
          content:
            application/json:
              schema:
                type: object
                required: [progress]
                properties:
                  progress: { type: number, minimum: 0, maximum: 1 }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/reports/{kind}.csv:
    parameters: *report
    get:
      operationId: downloadReport
      summary: The same rows as a download
      responses:
        200:
          description: What `tracedeck report --format csv` prints.
          content: { text/csv: {} }
        202: *reportUnderWay
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/tours:
    parameters: [{ $ref: '#/components/parameters/id' }]
    get:
      operationId: listTours
      summary: A trace's tours and bookmarks, broken ones too
      responses:
        200:
          description: The list.
          content:
            application/json:
              schema:
                type: object
                required: [tours]
                properties:
                  tours: { type: array, items: { $ref: '#/components/schemas/Tour' } }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }
    post:
      operationId: addTour
      summary: Save a tour under an unused name
      security: [{ owner: [] }]
      requestBody: { $ref: '#/components/requestBodies/TourFile' }
      responses:
        201: { $ref: '#/components/responses/Tour' }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/tours/{tour}:
    parameters:
      - $ref: '#/components/parameters/id'
      - name: tour
        in: path
        required: true
        description: Its file's name without `.json`. It does not start with a dot.
        schema: { type: string, maxLength: 200 }
    get:
      operationId: getTour
      summary: One tour, with its file
      responses:
        200: { $ref: '#/components/responses/Tour' }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }
    put:
      operationId: saveTour
      summary: Replace a tour, or make one of this name
      security: [{ owner: [] }]
      parameters:
        - name: revision
          in: query
          description: That of the tour to replace; leave it out if there is none. If that is no longer so, 409.
          schema: { $ref: '#/components/schemas/GivenText' }
      requestBody: { $ref: '#/components/requestBodies/TourFile' }
      responses:
        200: { $ref: '#/components/responses/Tour' }
        201: { $ref: '#/components/responses/Tour' }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }
    delete:
      operationId: deleteTour
      summary: Delete a tour of the user's
      security: [{ owner: [] }]
      parameters:
        - name: revision
          in: query
          required: true
          description: If the tour is at another by now, 409.
          schema: { $ref: '#/components/schemas/GivenText' }
          example: 5f70bf18a086007016e948b04aed3b82103a36bea41755b6cddfaf10ace3c6ef
      responses:
        200:
          description: It is gone.
          content:
            application/json: { schema: { type: object, properties: {} } }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/traces/{id}/export.html:
    parameters: [{ $ref: '#/components/parameters/id' }]
    get:
      operationId: exportPage
      summary: A tour, a link or a range of events, as one page that works offline
      description: |
        Give either `tour` or any of the others. With neither it holds the trace's first tour, or else its first
        events. The status is 503 while another file is being made.
      parameters:
        - name: tour
          in: query
          schema: { $ref: '#/components/schemas/GivenText' }
        - name: link
          in: query
          description: A link to the page, or its query. The file has what that shows; with a range, its timeline and report.
          schema: { $ref: '#/components/schemas/GivenText' }
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/begin'
        - $ref: '#/components/parameters/end'
        - $ref: '#/components/parameters/filter'
        - name: view
          in: query
          description: Only this view's events and pictures.
          schema: { $ref: '#/components/schemas/GivenText' }
        - name: limit
          in: query
          description: At most so many events; by default 200, or 1,000 with `end`.
          schema: { type: integer, minimum: 0, maximum: 1000 }
      responses:
        200:
          description: The file.
          headers:
            Tracedeck-Warning: { description: What was left out., schema: { type: string } }
          content: { text/html: {} }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/session:
    get:
      operationId: getSession
      summary: Who is asking
      description: On a shared server it sets the cookie by which a browser reads from then on.
      responses:
        200:
          description: The session.
          content:
            application/json:
              schema:
                type: object
                required: [owner, shared, port, door]
                properties:
                  owner: { type: boolean }
                  shared: { type: boolean }
                  port: { type: integer, description: The one that the server listens on. }
                  door: { type: [string, 'null'], description: Where the owner's own browser asks for the secret. }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/share:
    get:
      operationId: getGuestLink
      summary: The guests' link
      description: The status is 404 unless the server is shared.
      parameters:
        - name: start
          in: query
          description: The start page as guests reach it, with its last slash. `--public-url` comes before it.
          schema: { type: string, maxLength: 309, pattern: '^https?://[-\w.:/~%\[\]]{1,300}/$' }
      responses:
        200:
          description: The link, and its QR code.
          content:
            application/json:
              schema:
                type: object
                required: [link, qr]
                properties:
                  link: { type: string }
                  qr:
                    description: Rows, with 1 for dark and no margin; `null` if the link is too long for a code.
                    type: [array, 'null']
                    items: { type: string, pattern: '^[01]+$' }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/presenter:
    get:
      operationId: getPresenter
      summary: Where the presenter is
      responses:
        200: { $ref: '#/components/responses/Presenter' }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }
    put:
      operationId: movePresenter
      summary: Lead the guests to a place
      security: [{ owner: [] }]
      requestBody:
        required: true
        x-max-bytes: 4194304
        content:
          application/json: { schema: { $ref: '#/components/schemas/Place' } }
      responses:
        200: { $ref: '#/components/responses/Presenter' }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }
    delete:
      operationId: stopPresenting
      summary: Stop leading them
      security: [{ owner: [] }]
      responses:
        200: { $ref: '#/components/responses/Presenter' }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

  /api/presenter/moves:
    get:
      operationId: followPresenter
      summary: Follow the presenter
      responses:
        200:
          description: Server-sent events. The place, or `null`, at once and whenever it changes; a `beat` every 15 s.
          content: { text/event-stream: {} }
        4XX: { $ref: '#/components/responses/Refusal' }
        5XX: { $ref: '#/components/responses/Failure' }

components:
  securitySchemes:
    owner: { type: http, scheme: bearer, description: The owner's secret. }
    guest: { type: http, scheme: bearer, description: The token in a shared server's link. Other servers need none. }
    guestLink: { type: apiKey, in: query, name: token, description: The same token. }

  parameters:
    id:
      name: id
      in: path
      required: true
      description: A trace's ID, with any clock offsets after it.
      schema: { type: string }
    rank: { name: rank, in: path, required: true, schema: { $ref: '#/components/schemas/GivenRank' } }
    view: { name: view, in: path, required: true, description: A view's `id`., schema: { type: string } }
    filter: { name: filter, in: query, schema: { $ref: '#/components/schemas/GivenFilter' } }
    from: { name: from, in: query, description: Start at this rank., schema: { $ref: '#/components/schemas/GivenRank' } }
    begin:
      name: begin
      in: query
      description: The first moment that is included; by default the trace's.
      schema: { $ref: '#/components/schemas/GivenTime' }
    end:
      name: end
      in: query
      description: The last moment that is included; by default the trace's.
      schema: { $ref: '#/components/schemas/GivenTime' }
    wait:
      name: wait
      in: query
      description: 0 asks for a 202 instead of a long wait.
      schema: { type: integer, enum: [0, 1], default: 1 }

  requestBodies:
    TourFile:
      required: true
      description: Past 1 MiB, as it is saved with indents, the status is 422.
      x-max-bytes: 4194304
      content:
        application/json: { schema: { $ref: '#/components/schemas/TourFile' } }

  responses:
    Refusal:
      description: |
        400 for a wrong parameter, 403 for what is not allowed, 404 for what does not exist, 405 for another method,
        409 for a write that would undo another, 413 for too large a body, and 422 for a trace, view or tour that
        cannot be read or is past a limit.
      content:
        application/json: { schema: { $ref: '#/components/schemas/Error' } }
    Failure:
      description: 500 if the machine failed the server, 503 if it is busy, and 507 if an upload cannot be stored. Ask again.
      content:
        application/json: { schema: { $ref: '#/components/schemas/Error' } }
    Tour:
      description: The tour.
      content:
        application/json: { schema: { $ref: '#/components/schemas/FullTour' } }
    Presenter:
      description: The place, and how many follow.
      content:
        application/json:
          schema:
            type: object
            required: [place, guests]
            properties:
              place: { oneOf: [{ $ref: '#/components/schemas/Place' }, { type: 'null' }] }
              guests: { type: integer }

  schemas:
    GivenText: { type: string, maxLength: 16384 }
    GivenFilter: { type: string, maxLength: 8192, description: An expression of filters.md. }
    GivenRank: { type: integer, minimum: 0, maximum: 18446744073709551615 }
    GivenTime:
      description: Nanoseconds, or seconds with a decimal point; after `+`, from the first event. It must fit 64 bits of nanoseconds.
      type: string
      maxLength: 16384
      pattern: '^[-+]?(\d+\.?\d*|\.\d+)(ns|us|ms|s)?$'
      examples: ['1798190169632405810', '1798190169.63', +550ms]

    Time: { type: string, pattern: '^-?\d+$', description: Nanoseconds from the clock's origin. }
    MaybeTime: { type: [string, 'null'], pattern: '^-?\d+$', description: A time. It is `null` where the trace has no clock. }
    Count: { type: [integer, string], minimum: 0, pattern: '^\d+$', description: A string from 2^53 on. }
    Share: { type: number, minimum: 0, maximum: 1 }
    Complete: { type: boolean, description: While it is false the answer covers what is known so far; ask again. }
    Sentences: { type: array, items: { type: string } }
    Pairs:
      description: A name and a text each, for people.
      type: array
      items: { type: array, items: { type: string }, minItems: 2, maxItems: 2 }

    Error:
      type: object
      required: [error]
      properties:
        error: { type: string, description: A sentence with the cause and the remedy. }
        position: { type: integer, description: 'Where the filter of a page of events is wrong, in characters from 0.' }
        length: { type: integer }

    Trace:
      type: object
      required: [id, name, title, description, state, phase, live, progress, seconds_left, error, events, lost_events, begin, end, cpus, tracer, kernel, emulated]
      properties:
        id:
          type: string
          description: |
            While a trace is waited for or unpacked, its ID is not known, and this is `pending-N`. That name keeps
            working, and `id` tells the lasting one once there is one.
        name: { type: string, description: Its folder's or archive's name. }
        title: { type: string, description: From its README; else the name. }
        description: { type: [string, 'null'], description: From its README. }
        state: { enum: [indexing, ready, failed] }
        phase: { enum: [waiting, unpacking, indexing, null], description: While indexing; `waiting` is for a recording's first files. }
        live: { type: boolean, description: Whether it is still being written. Such a trace is `indexing` until that ends. }
        progress: { $ref: '#/components/schemas/Share' }
        seconds_left: { type: [integer, 'null'], description: How long unpacking or indexing still needs. }
        error: { type: [string, 'null'], description: Why it failed. }
        events: { $ref: '#/components/schemas/Count' }
        lost_events: { $ref: '#/components/schemas/Count' }
        begin: { $ref: '#/components/schemas/MaybeTime' }
        end: { $ref: '#/components/schemas/MaybeTime' }
        cpus: { type: integer }
        tracer: { type: [string, 'null'] }
        kernel: { type: [string, 'null'] }
        emulated: { type: boolean, description: If so its timings are not real ones. }

    FullTrace:
      allOf: [{ $ref: '#/components/schemas/Trace' }]
      type: object
      required: [reader, warnings, streams, environments, classes, losses, clocks]
      properties:
        reader: { type: [string, 'null'], description: Which of those in traces.md read it. }
        warnings: { $ref: '#/components/schemas/Sentences' }
        streams: { type: integer }
        environments: { type: array, items: { type: object }, description: Each CTF trace's `env` block. }
        classes:
          description: One for each event name.
          type: array
          items:
            type: object
            required: [name, count, fields]
            properties:
              name: { type: string }
              count: { type: integer }
              fields: { type: array, items: { type: string } }
        losses:
          description: The first 1,000 places where events are missing, or where time steps back.
          type: array
          items:
            type: object
            required: [kind, cause, rank, stream, cpu, begin, end, events, packets]
            properties:
              kind: { enum: [tracer, damage, time] }
              cause: { type: [string, 'null'] }
              rank: { type: integer }
              stream: { type: string }
              cpu: { type: [integer, 'null'] }
              begin: { $ref: '#/components/schemas/MaybeTime' }
              end: { $ref: '#/components/schemas/MaybeTime' }
              events: { $ref: '#/components/schemas/Count' }
              packets: { $ref: '#/components/schemas/Count' }
        clocks:
          description: Empty, unless the trace has unrelated clocks or offsets.
          type: array
          items:
            type: object
            required: [folders, parts, begin, end, offset]
            properties:
              folders: { type: array, items: { type: string } }
              parts: { type: array, items: { type: integer }, description: The numbers by which offsets after an ID name them. }
              begin: { $ref: '#/components/schemas/Time' }
              end: { $ref: '#/components/schemas/Time' }
              offset: { $ref: '#/components/schemas/Time' }

    Event:
      type: object
      required: [rank, time, name, cpu, pid, tid, comm, context, fields]
      properties:
        rank: { type: integer, description: 'Its place in time order, from 0. It never changes, and is the same on every machine.' }
        time: { $ref: '#/components/schemas/MaybeTime' }
        name: { type: string }
        cpu: { type: [integer, 'null'] }
        pid: { type: [integer, 'null'] }
        tid: { type: [integer, 'null'] }
        comm: { type: [string, 'null'] }
        context: { type: object, description: "The packet's context (less `cpu_id`), the stream's and the event's own." }
        fields: { type: object, description: Named as Babeltrace names them. api.md tells how values are written. }

    ListedEvent:
      allOf: [{ $ref: '#/components/schemas/Event' }]
      type: object
      properties:
        summary: { $ref: '#/components/schemas/Pairs' }

    Page:
      type: object
      required: [events, offset, next, total, complete, progress, note]
      properties:
        events: { type: array, items: { $ref: '#/components/schemas/ListedEvent' } }
        offset: { type: [integer, 'null'], description: How many matches come before them; `null` with a 202. }
        next: { type: [integer, 'null'], description: The rank of the next match. }
        total: { type: integer, description: The matches counted so far. }
        complete: { $ref: '#/components/schemas/Complete' }
        progress: { $ref: '#/components/schemas/Share', description: How much of what is indexed so far `total` covers. }
        note: { type: [string, 'null'], description: A sentence if the filter names a field that no event has. }

    ExplainedEvent:
      allOf: [{ $ref: '#/components/schemas/Event' }]
      type: object
      required: [views, site, description, stream, time_clamped, details]
      properties:
        views: { type: array, items: { $ref: '#/components/schemas/View' }, description: 'Those that match it, best first.' }
        site:
          type: object
          required: [kind, symbol, module]
          properties:
            kind: { type: string, description: As `$site` in a filter. }
            symbol: { type: [string, 'null'] }
            module: { type: [string, 'null'] }
        description: { type: [string, 'null'], description: From the dictionary. }
        stream: { type: string }
        time_clamped: { type: boolean, description: Whether its time was raised to keep the order. }
        details:
          type: object
          required: [context, fields]
          properties:
            context: { type: array, items: { $ref: '#/components/schemas/Detail' } }
            fields: { type: array, items: { $ref: '#/components/schemas/Detail' } }

    Detail:
      description: A field, laid out for people. Past 5,000 of them, a last one tells how many more there are.
      type: object
      required: [name, text]
      properties:
        name: { type: string }
        text: { type: [string, 'null'], description: A list or a structure has `children` instead. }
        children: { type: array, items: { $ref: '#/components/schemas/Detail' } }
        note: { type: [string, 'null'], description: 'A label, flag names, an error name or a symbol.' }
        type: { type: [string, 'null'], description: In C. }
        description: { type: [string, 'null'] }
        filter: { type: [string, 'null'], description: An expression that matches this value. }
        problem: { enum: [unreadable, truncated, more], description: Where the recorder could not take the value whole. }

    Candidate:
      type: object
      required: [file, line, function]
      properties:
        file: { type: string, description: The path within its root. }
        line: { type: integer }
        function: { type: [string, 'null'], description: The one that holds the line. }

    Source:
      allOf: [{ $ref: '#/components/schemas/Candidate' }]
      type: object
      required: [end_line, text, line_text, language, kind, origin, notes, candidate, candidates, part, parts]
      properties:
        end_line: { type: integer, description: The last line of the definition or call. }
        text: { type: string, description: The whole file. }
        line_text: { type: string }
        language: { enum: [c, cpp, asm, rust, go] }
        kind: { type: string, description: As `$site` in a filter; `user` for a program's line. }
        origin: { type: string, description: The folder or archive. }
        notes: { $ref: '#/components/schemas/Sentences', description: What is in doubt. }
        candidate: { type: integer, description: Which of `candidates` this is. }
        candidates: { type: array, items: { $ref: '#/components/schemas/Candidate' } }
        part: { enum: [kernel, user] }
        parts: { type: array, items: { enum: [kernel, user] }, description: Those that the event has. }

    View:
      type: object
      required: [id, title, description, filter, priority, leading_filter, origin, revision, error]
      properties:
        id: { type: string }
        title: { type: [string, 'null'] }
        description: { type: [string, 'null'] }
        filter: { type: [string, 'null'], description: What it matches. }
        priority: { type: integer }
        leading_filter: { type: [string, 'null'], description: What it matches with a priority above 0. }
        origin: { enum: [option, user, trace, bundled] }
        revision: { type: [string, 'null'], description: Changes when one of its files is saved. }
        error: { type: [string, 'null'], description: Why it did not load. }

    Lanes:
      type: object
      required: [lanes, fields, problems, begin, end, complete]
      properties:
        lanes:
          description: |
            A tree in display order, depth first. A process is its main thread's lane, with its other threads and its
            child processes below it.
          type: array
          items:
            type: object
            required: [id, parent, kind, title]
            properties:
              id: { type: string }
              parent: { type: [string, 'null'] }
              kind: { enum: [group, states, stack, counter, ticks], description: A group is a heading with no data. }
              title: { type: string }
              note: { type: string }
              folded: { type: boolean }
              rows: { type: integer, description: Of a stack. }
              unit: { type: string }
              tid: { type: integer }
              pid: { type: integer }
              cpu: { type: integer }
              filter: { type: string, description: Selects its events. }
        fields:
          description: The counters that can be added.
          type: array
          items:
            type: object
            required: [id, event, field]
            properties:
              id: { type: string }
              event: { type: string }
              field: { type: string }
        problems: { $ref: '#/components/schemas/Sentences', description: One for each `lanes.xml` that did not load. }
        begin: { $ref: '#/components/schemas/MaybeTime' }
        end: { $ref: '#/components/schemas/MaybeTime' }
        complete: { $ref: '#/components/schemas/Complete' }

    Tone:
      description: '`running` is in a mode that is not known, and `waiting` is uninterruptible.'
      type: [string, 'null']
      pattern: '^(user|syscall|running|blocked|waiting|runnable|interrupted|unknown|idle|irq|softirq|hue-(\d|1[01])|#[0-9a-fA-F]{6})$'

    Runs:
      description: |
        Runs of equal buckets follow each other in one flat list, from bucket 0. The list may stop early.

        - States, and each row of a stack: length, style, minor. Both index `styles`, where 0 is nothing. `style`
          stands for most of the bucket. `minor` is brief activity that a quiet style (blocked, idle, unknown,
          nothing) would hide.
        - A counter: length, least, greatest; `null` where unknown.
        - Ticks: length, count.
      type: array
      items: { type: [number, 'null'] }

    Timeline:
      type: object
      required: [begin, bucket_ns, buckets, lanes, styles, gaps, arrows, complete]
      properties:
        begin: { $ref: '#/components/schemas/Time', description: Bucket `x` starts at `begin + x * bucket_ns`. }
        bucket_ns: { type: integer }
        buckets: { type: integer }
        lanes:
          type: array
          items:
            type: object
            required: [id, kind]
            properties:
              id: { type: string }
              kind: { enum: [states, stack, counter, ticks, missing] }
              runs: { $ref: '#/components/schemas/Runs' }
              rows: { type: array, items: { $ref: '#/components/schemas/Runs' }, description: Of a stack. }
              low: { type: number, description: A counter's least value in the span. }
              high: { type: number, description: 'Its greatest, or the greatest count of ticks.' }
              matches: { $ref: '#/components/schemas/Runs', description: 'With a filter, the ticks of its events.' }
              lit:
                description: |
                  With a filter, lengths that are by turns dim and lit, starting with dim. A state is lit if one of
                  the lane's events in it matches.
                type: array
                items: { type: integer }
        styles:
          type: array
          items:
            type: [object, 'null']
            required: [label, tone]
            properties:
              label: { type: string }
              tone: { $ref: '#/components/schemas/Tone' }
        gaps:
          description: Lost events and damage, from bucket `from` through `to`.
          type: array
          items:
            type: object
            required: [from, to, kind, cpu, events, text]
            properties:
              from: { type: integer }
              to: { type: integer }
              kind: { enum: [lost, damage] }
              cpu: { type: [integer, 'null'] }
              events: { type: [integer, 'null'] }
              text: { type: [string, 'null'] }
        arrows:
          description: For the threads asked for, each fork, and each wake-up that ends a wait of four buckets or more.
          type: array
          items:
            type: object
            required: [from, to, x, rank]
            properties:
              from: { type: string, description: "The waker's lane, or the CPU's if an interrupt did it." }
              to: { type: string }
              x: { type: number, description: In buckets. }
              rank: { type: integer }
        complete: { $ref: '#/components/schemas/Complete' }

    Point:
      type: object
      required: [lane, label, tone, begin, end, rank, end_rank, details, link]
      properties:
        lane: { type: string }
        label: { type: string }
        tone: { $ref: '#/components/schemas/Tone' }
        begin: { $ref: '#/components/schemas/Time' }
        end: { $ref: '#/components/schemas/Time' }
        rank: { type: [integer, 'null'], description: The event that begins it. }
        end_rank: { type: [integer, 'null'], description: The event that ends it. }
        value: { type: number, description: Of a counter. }
        details: { $ref: '#/components/schemas/Pairs' }
        link: { type: [string, 'null'], description: "A related lane, such as the waker's." }

    Report:
      type: object
      required: [rows, total, columns, order, notes, complete]
      properties:
        rows:
          description: Each has the members that `columns` names. reports.md tells what they mean.
          type: array
          items: { type: object, additionalProperties: { type: [string, number, array, 'null'] } }
        total: { type: integer, description: How many there are before the limit. }
        columns:
          type: array
          items:
            type: object
            required: [member, kind]
            properties:
              member: { type: string }
              kind:
                description: A `text` or a `time` is a string, a `list` is a list, and the others are numbers.
                enum: [text, id, rank, time, count, bytes, duration, share, list]
        order: { type: [string, 'null'], description: The member that sorts them by default. }
        notes: { $ref: '#/components/schemas/Sentences', description: What the rows leave out or should be read with. }
        complete: { $ref: '#/components/schemas/Complete' }

    Tour:
      type: object
      required: [id, title, description, origin, revision, ordered, stops, cover, error]
      properties:
        id: { type: string }
        title: { type: string }
        description: { type: [string, 'null'] }
        origin: { enum: [trace, user] }
        revision: { type: string }
        ordered: { type: boolean, description: False for bookmarks. }
        stops: { type: integer }
        cover:
          description: The picture for the trace's card.
          type: [object, 'null']
          required: [rank, view]
          properties:
            rank: { type: integer }
            view: { type: string }
        error: { type: [string, 'null'], description: Why its file cannot be read. }

    FullTour:
      allOf: [{ $ref: '#/components/schemas/Tour' }]
      type: object
      required: [tour]
      properties:
        tour: { oneOf: [{ $ref: '#/components/schemas/TourFile' }, { type: 'null' }] }

    TourFile:
      description: teaching.md tells what the members mean. Unknown ones are kept.
      type: object
      required: [format, version, stops]
      additionalProperties: true
      properties:
        format: { const: tracedeck-tour }
        version: { const: 1 }
        title: { type: [string, 'null'] }
        description: { type: [string, 'null'] }
        trace: { type: [string, 'null'] }
        ordered: { type: [boolean, 'null'] }
        stops:
          type: array
          maxItems: 1000
          items:
            type: object
            required: [state]
            additionalProperties: true
            properties:
              state: { type: object, additionalProperties: { type: [string, number, 'null'] } }
              title: { type: [string, 'null'] }
              note: { type: [string, 'null'] }
              question: { type: [string, 'null'] }
              cover: { type: [boolean, 'null'] }

    Place:
      type: object
      required: [trace, query]
      properties:
        trace: { type: string, description: Its ID. }
        query: { type: string, maxLength: 24576, description: As in the page's URL., examples: ['?e=7'] }
